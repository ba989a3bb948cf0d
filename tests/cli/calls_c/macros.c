#define int long long
#define PRIVATE static
#define EACH(i, count) for (int i = 0; i < count; i++)
#define CONSTANT(name, value) int name(void) { return value; }

#ifdef NEVER_DEFINED
double next(double n) {
#else
int next(int n) {
#endif
    return n + 1;
}

PRIVATE int total(int items[], int count) {
    int sum = 0;
    EACH(i, count) sum += items[i];
    return sum;
}

CONSTANT(seven, 7)

#if 0
int gone(void) { return 1; }
#endif
