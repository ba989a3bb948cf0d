#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

struct node *insert(struct node *list, int value) {
    if (list != NULL && list->value < value) {
        list->next = insert(list->next, value);
        return list;
    }
    struct node *first = malloc(sizeof *first);
    first->value = value;
    first->next = list;
    return first;
}

int length(const struct node *list) {
    return list == NULL ? 0 : 1 + length(list->next);
}

int nth(const struct node *list, int position) {
    return position == 0 ? list->value : nth(list->next, position - 1);
}
