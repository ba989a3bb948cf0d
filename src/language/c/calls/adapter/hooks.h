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

/* For the counter of leaks. It forgets a block that is ignored. One that is kept is no leak, nor is
 * anything that it leads to, until it is released. */
signed gabarito_counts_leaks(void);
void gabarito_ignore_block(const void *address);
void gabarito_keep_block(const void *address, __SIZE_TYPE__ size);
void gabarito_release_block(const void *address);
/* Whether what `pointer` points to has been freed, or one of the `holders` leads to it. */
signed gabarito_is_taken(const void *pointer, void *const *holders, __SIZE_TYPE__ count);
/* Whether the call that ends the session has to free its argument, which is then kept no more. */
signed gabarito_hand_over(const void *address);

#ifdef __cplusplus
}
#endif
