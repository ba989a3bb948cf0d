/* Counts the memory that a program still has when it ends, by the place that asked for it.
 *
 * The linker's --wrap sends the program's own calls of `malloc`, `new` and their like here. Those
 * that a shared library makes for itself never come, so they are never counted. The parts make one
 * unit, each using only those above it. They use no <string.h> nor `qsort`, which may be the
 * student's. */
#define _GNU_SOURCE
#include <link.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef __GLIBC__
#error "no_leaks needs the GNU C library"
#endif

#pragma GCC push_options
#pragma GCC optimize("O2")
#include "sites.c"
#include "blocks.c"
#include "reach.c"
#include "report.c"
/* A wrapper needs a frame of its own, which an optimiser may do away with. */
#pragma GCC pop_options
#include "wrappers.c"
