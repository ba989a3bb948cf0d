#include <stdlib.h>

#include "stack.h"

struct stack {
    int *values;
    int size;
};

Stack *stack_new(void) {
    return calloc(1, sizeof(Stack));
}

void stack_push(Stack *stack, int value) {
    stack->values = realloc(stack->values, (stack->size + 1) * sizeof(int));
    stack->values[stack->size++] = value;
}

int stack_pop(Stack *stack) {
    return stack->values[--stack->size];
}

int stack_size(const Stack *stack) {
    return stack->size;
}
