void reverse(char s[]) {
    char *end = s;
    while (*end) end++;
    while (end - s > 1) {
        char c = *s;
        *s++ = *--end;
        *end = c;
    }
}
