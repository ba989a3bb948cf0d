/* A list, with right and wrong ways to free it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
    int value;
    struct Node *next;
} Node;

Node *push(Node *list, int value) {
    Node *first = malloc(sizeof *first);
    first->value = value;
    first->next = list;
    return first;
}

void push_onto(Node **list, int value) {
    *list = push(*list, value);
}

Node *pop(Node *list) {
    Node *rest = list->next;
    free(list);
    return rest;
}

Node *unlink_first(Node *list) {
    return list->next;
}

void destroy(Node *list) {
    while (list) {
        list = pop(list);
    }
}

void destroy_first(Node *list) {
    free(list);
}

void destroy_nothing(Node *list) {}

void show(Node *list) {
    printf("%d\n", list->value);
}

char *copy(const char *text) {
    return strdup(text);
}

int remembered(int value) {
    static Node *history;
    history = push(history, value);
    return history->value;
}
