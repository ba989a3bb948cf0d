/* Included before every source that MinGW compiles, so that files are written with no CR, as on
 * Linux. MinGW's start-up code takes the mode of files from a variable called `_fmode`. Here it has
 * another name, since <stdlib.h> makes a macro of that one. */
#pragma GCC system_header

#ifdef _WIN64
#define GABARITO_FILE_MODE "_fmode"
#else
#define GABARITO_FILE_MODE "__fmode"
#endif

/* This is `_O_BINARY`. Each source defines it, and the linker keeps one. */
__attribute__((selectany)) int gabarito_file_mode __asm__(GABARITO_FILE_MODE) = 0x8000;
