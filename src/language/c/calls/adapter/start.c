/* Runs `gabarito_main` in place of the student's `main`, which is left as it is.
 *
 * This file is linked last, so its constructor runs after those of the glue and of the student's
 * global objects. */
#include <stdio.h>
#include <stdlib.h>

#include "hooks.h"

/* For a source that has none. */
__attribute__((weak)) int main(void) {
    return 0;
}

/* For a build that only checks the student's source. */
__attribute__((weak)) int gabarito_main(void) {
    return 0;
}

/* For a case's code, which has no replies. */
__attribute__((weak)) void gabarito_undefined(const char *name) {
    fflush(stdout);
    fprintf(stderr, "undefined reference to `%s'\n", name);
    abort();
}

__attribute__((constructor)) static void start(void) {
    exit(gabarito_main());
}
