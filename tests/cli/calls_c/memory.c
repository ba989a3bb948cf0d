#include <stdlib.h>
#include <string.h>

typedef struct Node {
    int value;
    struct Node *next;
} Node;

typedef enum { SUMMER = 1, AUTUMN } Season;
typedef enum { FALSE, TRUE } Truth;

int *from_malloc(void) { return malloc(200 * sizeof(int)); }
int *from_calloc(void) { return calloc(200, sizeof(int)); }

int unset_local(void) {
    volatile int locals[64];
    return locals[8];
}

void divide(int a, int b, int *quotient, long *rest) {
    *quotient = a / b;
    *rest = a % b;
}

void push(Node **head, int value) {
    Node *node = malloc(sizeof *node);
    node->value = value;
    node->next = *head;
    *head = node;
}

unsigned char *digits(void) { return (unsigned char *)strcpy(malloc(4), "101"); }
Season season(void) { return SUMMER; }
Truth is_hot(void) { return TRUE; }
int apply(int (*function)(int), int n) { return function(n); }
