/* Does what the word on its input names, and prints `ok`. */
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static char word[20];
void *global;

static int is(const char *name) {
    return strcmp(word, name) == 0;
}

static void free_global(void) {
    free(global);
}

static void *allocate(void *unused) {
    (void)unused;
    return malloc(4);
}

static char *read_long_line(char *line, size_t size) {
    static char text[1000];
    memset(text, 'a', sizeof text);
    FILE *file = fmemopen(text, sizeof text, "r");
    if (getline(&line, &size, file) < 0) {
        abort();
    }
    fclose(file);
    return line;
}

static void do_right(void) {
    if (is("frees")) {
        free(realloc(calloc(2, 2), 1 << 20));
        free(strdup("a"));
        free(read_long_line(NULL, 0));
        free(read_long_line(malloc(2), 2));
    } else if (is("atexit")) {
        global = malloc(1);
        atexit(free_global);
    } else if (is("library")) {
        time_t now = time(NULL);
        localtime(&now);
        setlocale(LC_ALL, "");
        setvbuf(stdout, malloc(BUFSIZ), _IOFBF, BUFSIZ);
        putenv(strdup("A=1"));
    } else if (is("threads")) {
        pthread_t thread;
        pthread_create(&thread, NULL, allocate, NULL);
        pthread_join(thread, &global);
        free_global();
    }
}

static void do_wrong(void) {
    if (is("unused")) {
        for (int i = 0; i < 3; i++) {
            char *block = malloc(7);
            block[0] = 0;
        }
    } else if (is("global")) {
        global = calloc(2, 5);
    } else if (is("strdup")) {
        global = strdup(word);
    } else if (is("getline")) {
        read_long_line(NULL, 0);
    } else if (is("realloc")) {
        global = malloc(1);
        global = realloc(global, 500);
    }
}

int main(void) {
    if (scanf("%19s", word) == 1) {
        do_right();
        do_wrong();
    }
    puts("ok");
}
