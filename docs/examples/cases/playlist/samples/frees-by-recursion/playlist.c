#include <stdlib.h>
#include <string.h>

struct song {
    char *title;
    struct song *next;
};

struct song *add(struct song *list, const char *title) {
    if (list != NULL) {
        list->next = add(list->next, title);
        return list;
    }
    struct song *last = malloc(sizeof *last);
    last->title = strdup(title);
    last->next = NULL;
    return last;
}

const char *playing(const struct song *list) {
    return list->title;
}

struct song *skip(struct song *list) {
    struct song *rest = list->next;
    free(list->title);
    free(list);
    return rest;
}

void destroy(struct song *list) {
    if (list != NULL) {
        destroy(skip(list));
    }
}
