#include <stdio.h>

static int go(int n, int sum) { return n ? go(n / 10, sum + n % 10) : sum; }

int digit_sum(int n) { return go(n, 0); }

int main(void) {
    for (int n = 0; n < 20; n++) printf("%d\n", digit_sum(n));
}
