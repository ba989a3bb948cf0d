/* Included before every source that MinGW compiles, so that the program behaves as on Linux. */
#pragma GCC system_header

#ifdef _WIN64
#define GABARITO_SYMBOL(name) name
#else
#define GABARITO_SYMBOL(name) "_" name
#endif

/* Files are written with no CR. MinGW's start-up code takes their mode from a variable called
 * `_fmode`, which has another name here, since <stdlib.h> makes a macro of that one. Each source
 * defines it, and the linker keeps one. */
#define GABARITO_BINARY 0x8000
__attribute__((selectany)) int gabarito_file_mode __asm__(GABARITO_SYMBOL("_fmode")) = GABARITO_BINARY;

#ifdef __cplusplus
extern "C" {
#endif

/* The locale stays "C". Many programs ask for "Portuguese" only to show accents, which Linux passes
 * over, while here `printf` and `scanf` would change to decimal commas. */
static __inline__ char *setlocale(int category, const char *name) {
    return !name || !name[0] || name[0] == 'C' ? (char *)"C" : (char *)0;
}

/* `fflush(stdin)` and `setbuf(stdin, NULL)` lose no input. At a console they drop the rest of a
 * line, but from a file they would drop every line. Each stand-in has a symbol of its own, so that
 * it can call the library's. A `FILE` is a `struct _iobuf`. */
struct _iobuf;
int gabarito_descriptor_of(struct _iobuf *) __asm__(GABARITO_SYMBOL("_fileno"));
int gabarito_real_fflush(struct _iobuf *) __asm__(GABARITO_SYMBOL("fflush"));
void gabarito_real_setbuf(struct _iobuf *, char *) __asm__(GABARITO_SYMBOL("setbuf"));
static int fflush(struct _iobuf *) __asm__("gabarito_fflush");
static void setbuf(struct _iobuf *, char *) __asm__("gabarito_setbuf");

__attribute__((unused)) static int fflush(struct _iobuf *file) {
    return file && gabarito_descriptor_of(file) == 0 ? 0 : gabarito_real_fflush(file);
}

__attribute__((unused)) static void setbuf(struct _iobuf *file, char *buffer) {
    if (gabarito_descriptor_of(file) != 0) {
        gabarito_real_setbuf(file, buffer);
    }
}

#ifdef __cplusplus
}
#endif
