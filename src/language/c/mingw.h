/* Included before every source that MinGW compiles, so that the program behaves as on Linux. */
#pragma GCC system_header

/* Files are written with no CR. MinGW's start-up code takes their mode from a variable called
 * `_fmode`, which has another name here, since <stdlib.h> makes a macro of that one. Each source
 * defines it, and the linker keeps one. */
#ifdef _WIN64
#define GABARITO_FILE_MODE "_fmode"
#else
#define GABARITO_FILE_MODE "__fmode"
#endif
#define GABARITO_BINARY 0x8000
__attribute__((selectany)) int gabarito_file_mode __asm__(GABARITO_FILE_MODE) = GABARITO_BINARY;

/* The locale stays "C". Many programs ask for "Portuguese" only to show accents, which Linux passes
 * over, while here `printf` and `scanf` would change to decimal commas. */
#ifdef __cplusplus
extern "C" {
#endif
static __inline__ char *setlocale(int category, const char *name) {
    return !name || !name[0] || name[0] == 'C' ? (char *)"C" : (char *)0;
}
#ifdef __cplusplus
}
#endif
