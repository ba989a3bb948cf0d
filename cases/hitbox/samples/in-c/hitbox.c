#include <stdio.h>

static long most(long a, long b) { return a > b ? a : b; }
static long least(long a, long b) { return a < b ? a : b; }

int main(void) {
    long a[4], b[4];
    if (scanf("%ld %ld %ld %ld", a, a + 1, a + 2, a + 3) != 4) return 1;
    if (scanf("%ld %ld %ld %ld", b, b + 1, b + 2, b + 3) != 4) return 1;
    long x = most(a[0], b[0]), w = least(a[0] + a[2], b[0] + b[2]) - x;
    long y = most(a[1], b[1]), h = least(a[1] + a[3], b[1] + b[3]) - y;
    if (w >= 0 && h >= 0) printf("HIT: %ld %ld %ld %ld\n", x, y, w, h);
    else puts("MISS");
    return 0;
}
