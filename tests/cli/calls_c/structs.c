#include <stdlib.h>
#include <string.h>

typedef enum { RED, GREEN = 5 } Color;

struct pupil {
    char name[20];
    struct {
        int day, month;
    } born;
};

typedef struct node {
    int value;
    struct node *next;
    char *never_set;
} Node, *List;

struct flags {
    unsigned is_on : 1;
};

Color other(Color color) {
    return color == RED ? GREEN : RED;
}

void delay(struct pupil *pupil) {
    pupil->born.day++;
}

List push(List list, int value) {
    Node *node = malloc(sizeof *node);
    memset(node, 0x77, sizeof *node);
    node->value = value;
    node->next = list;
    return node;
}

void push_onto(List *list, int value) {
    *list = push(*list, value);
}

int length(const Node *list) {
    return list ? 1 + length(list->next) : 0;
}

int is_on(struct flags flags) {
    return flags.is_on;
}
