#include <stdio.h>
#include "square.h"

int main(void) {
    int side;
    scanf("%d", &side);
    printf("%d\n", square(side));
}
