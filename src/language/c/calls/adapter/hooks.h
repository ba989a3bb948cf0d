/* What the adapter, its C++ part, the stubs and start.c call in one another. */

#ifdef __cplusplus
extern "C" {
#endif

/* What runs in place of `main`: the adapter, or a case's code. Returns the exit status. It is not
 * spelled `int`, which a student may have defined as `long long`. */
signed gabarito_main(void);

/* The byte that fills memory which nothing has set. Zeros would hide a missing initialisation. */
enum { GABARITO_JUNK = 0x55 };
/* Leaves junk where the next call will have its local variables. */
void gabarito_dirty_stack(void);

/* What a stub calls, in place of a function that was declared and never defined. */
void gabarito_undefined(const char *name);

/* Runs a step. In C++, an exception that escapes it is reported with the next two. */
void gabarito_guard(void (*step)(void));
/* Adds a class to those of the exception, with the student's own bases of it. */
void gabarito_add_raised_class(const char *name);
void gabarito_reply_raised(const char *message);

/* Returns what `print` writes of an object to a C++ stream. */
const char *gabarito_printed(void (*print)(void *stream, void *self), void *self);

#ifdef __cplusplus
}
#endif
