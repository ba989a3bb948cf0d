#include <stdio.h>
#include <stdlib.h>
#include "stack.h"

struct link { int value; struct link *below; };
struct stack { struct link *top; int size; };

Stack *stack_new(void) { return calloc(1, sizeof(Stack)); }

void stack_push(Stack *s, int value) {
    struct link *link = malloc(sizeof *link);
    *link = (struct link){value, s->top};
    s->top = link;
    s->size++;
}

int stack_pop(Stack *s) {
    struct link top = *s->top;
    free(s->top);
    s->top = top.below;
    s->size--;
    return top.value;
}

int stack_size(const Stack *s) { return s->size; }

int main(void) {
    printf("my test: %d\n", stack_size(stack_new()));
    return 0;
}
