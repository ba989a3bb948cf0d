#include <stdlib.h>

typedef struct cell {
    struct cell *rest;
    long item;
} Cell, *List;

List insert(List list, long item) {
    Cell **place = &list;
    while (*place && (*place)->item < item) place = &(*place)->rest;
    Cell *cell = calloc(1, sizeof(Cell));
    cell->item = item;
    cell->rest = *place;
    *place = cell;
    return list;
}

unsigned length(List list) {
    unsigned count = 0;
    for (; list; list = list->rest) count++;
    return count;
}

long nth(List list, int position) {
    while (position--) list = list->rest;
    return list->item;
}
