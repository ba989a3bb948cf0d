#include <stdio.h>

static long between(long *v, long from, long to, long x) {
    if (from >= to) return -1;
    long half = (from + to) / 2;
    printf("looking at %ld\n", half);
    if (v[half] == x) return half;
    return v[half] < x ? between(v, half + 1, to, x) : between(v, from, half, x);
}

long search(long *v, size_t n, long x) { return between(v, 0, n, x); }

int main(void) {
    long v[] = {1, 2, 3}, x;
    scanf("%ld", &x);
    printf("%ld\n", search(v, 3, x));
}
