#include <stdio.h>

#include "stack.h"

/* Prints the numbers of the input, from the last to the first. */
int main(void) {
    Stack *stack = stack_new();
    int number;
    while (scanf("%d", &number) == 1) {
        stack_push(stack, number);
    }
    while (stack_size(stack) > 0) {
        printf("%d\n", stack_pop(stack));
    }
    return 0;
}
