/* The adapter for C and C++: reads the request, makes its calls, and replies.
 *
 * It is compiled once for all students, and knows their code only by what the glue registers (see
 * glue.h). Its parts make one unit, each using only those above it, so that all its names can be
 * static and none can clash with a student's. Nothing is ever freed: a case is soon over. */
#define _GNU_SOURCE
#include <float.h>
#include <limits.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "glue.h"
#include "hooks.h"

#include "system.c"
#include "text.c"
#include "types.c"
#include "relations.c"
#include "registry.c"
#include "values.c"
#include "numbers.c"
#include "floats.c"
#include "memory.c"
#include "probe.c"
#include "readings.c"
#include "write.c"
#include "replies.c"
#include "fences.c"
#include "pointers.c"
#include "store.c"
#include "lengths.c"
#include "templates.c"
#include "leaks.c"
#include "call.c"
#include "objects.c"
#include "items.c"
#include "built_ins.c"
#include "evaluate.c"
#include "spelling.c"
#include "steps.c"
