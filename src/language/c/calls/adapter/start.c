/* Runs `gabarito_main` in place of the student's `main`, which is left as it is.
 *
 * This file is linked last, so its constructor runs after those of the glue and of the student's
 * global objects. On Windows constructors run in the other order, and the linker is told to wrap
 * `main` instead. */
#include <stdio.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "hooks.h"

/* For a build that only checks the student's source. */
__attribute__((weak)) int gabarito_main(void) {
    return 0;
}

__attribute__((noinline)) void gabarito_dirty_stack(void) {
    enum { WORDS = 16384 };
    volatile unsigned long long words[WORDS];
    for (int i = 0; i < WORDS; i++) {
        words[i] = GABARITO_JUNK * 0x0101010101010101ULL;
    }
}

/* Has `malloc` and `new` give junk, where the C library can. `calloc` still gives zeros. */
static void dirty_heap(void) {
#ifdef M_PERTURB
    mallopt(M_PERTURB, GABARITO_JUNK ^ 0xff);
#endif
}

#ifdef _WIN32
#define START int __wrap_main
#else
#define START __attribute__((constructor)) static void start

/* For a source that has none. */
__attribute__((weak)) int main(void) {
    return 0;
}
#endif

START(void) {
    dirty_heap();
    gabarito_dirty_stack();
    exit(gabarito_main());
}
