#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 10

int calls = 0;

static long total(const int *items, size_t count) {
    printf("debug: call %d\n", ++calls);
    return count == 0 ? 0 : items[0] + total(items + 1, count - 1);
}

void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

void append(char text[], const char *more) {
    strcat(text, more);
}

int fixed_corner(int m[][WIDTH], int rows, int columns) {
    return m[rows - 1][columns - 1];
}

int pointer_corner(int **m, int rows, int columns) {
    return m[rows - 1][columns - 1];
}

int flat_corner(int *m, int rows, int columns) {
    return m[rows * columns - 1];
}

void halve(int rows, int columns, float m[rows][columns]) {
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            m[row][column] /= 2;
        }
    }
}

int *zeros(int count) {
    return calloc(count, sizeof(int));
}

const char *last_word(char *words[], int count) {
    return count > 0 ? words[count - 1] : NULL;
}

/* These three are wrong. */

int one_too_far(int items[], int count) {
    return count < 0 ? 0 : items[count] + one_too_far(items, count - 1);
}

void copy_unterminated(char *to, const char *from) {
    memcpy(to, from, strlen(from));
}

int first(int *items) {
    return *items;
}

int main(void) {
    puts("This never runs.");
    return 1;
}
