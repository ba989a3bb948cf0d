#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int x;
    int y;
} Point;

long long add(long long a, long long b) {
    return a + b;
}

double half(double number) {
    return number / 2;
}

int is_even(int number) {
    return number % 2 == 0;
}

const char *same_text(const char *text) {
    return text;
}

char initial(const char text[]) {
    return text[0];
}

void clear(int items[], int count) {
    for (int i = 0; i < count; i++) {
        items[i] = 0;
    }
}

Point mirror(Point point) {
    return (Point){point.y, point.x};
}

void shout(void) {
    for (int letter = getchar(); letter != EOF; letter = getchar()) {
        putchar(toupper(letter));
    }
}

void leave(void) {
    exit(0);
}
