/* What the stubs include. On Windows a weak function serves only its own object file, so this one
 * is here and not in start.c. */
#include <stdio.h>
#include <stdlib.h>

#include "hooks.h"

/* For a case's code, which has no replies. */
__attribute__((weak)) void gabarito_undefined(const char *name) {
    fflush(stdout);
    fprintf(stderr, "undefined reference to `%s'\n", name);
    abort();
}
