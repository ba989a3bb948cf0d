#ifndef STACK_H
#define STACK_H

typedef struct stack Stack;

Stack *stack_new(void);
void stack_push(Stack *stack, int value);
int stack_pop(Stack *stack);
int stack_size(const Stack *stack);

#endif
