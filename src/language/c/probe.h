/* Writes the variables of one line to stderr, in the form that `inspector.rs` reads. */
#pragma GCC system_header
#include <stdio.h>

#define GABARITO_BEGIN fputs("\n@gabarito", stderr)
#define GABARITO_END fputs("\n", stderr)

/* What the sanitized build fills a variable with until it is set. Such a value is not shown. */
#define GABARITO_UNSET_INT -16843010
#define GABARITO_UNSET_LONG -72340172838076674LL
#define GABARITO_UNSET_CHAR ((char)0xfe)
#define GABARITO_UNSET_BELOW -1e38

static void gabarito_see_whole(const char *name, long long value) {
    if (value == GABARITO_UNSET_INT || value == GABARITO_UNSET_LONG) return;
    fprintf(stderr, "\t%s = %lld", name, value);
}

static void gabarito_see_decimal(const char *name, double value) {
    if (value < GABARITO_UNSET_BELOW) return;
    fprintf(stderr, "\t%s = %g", name, value);
}

static void gabarito_see_character(const char *name, char value) {
    if (value == GABARITO_UNSET_CHAR) return;
    fprintf(stderr, value >= ' ' && value <= '~' ? "\t%s = '%c'" : "\t%s = %d", name, value);
}

/* An address means nothing to a beginner, and differs from one build to the next. */
static void gabarito_see_pointer(const char *name, const void *value) {
    if (!value) fprintf(stderr, "\t%s = NULL", name);
}

#ifdef __cplusplus

#include <string>

#define GABARITO_SEE(variable) gabarito_see(#variable, variable, 0)

/* The last parameter ranks the overloads: an `int` before a `long`, and both before `...`. */
template <class T> void gabarito_see(const char *, const T &, ...) {}

template <class T> auto gabarito_see(const char *name, const T &items, long) -> decltype(void(items.size())) {
    fprintf(stderr, "\t%s.size() = %zu", name, (size_t)items.size());
}

template <class T> void gabarito_see(const char *name, T *const &value, long) { gabarito_see_pointer(name, value); }

template <class T>
auto gabarito_see(const char *name, const T &value, int) -> typename std::enable_if<std::is_arithmetic<T>::value>::type {
    if (std::is_floating_point<T>::value) gabarito_see_decimal(name, value);
    else if (std::is_same<T, char>::value) gabarito_see_character(name, value);
    else gabarito_see_whole(name, value);
}

#else

#define GABARITO_POINTER_CLASS 5

static void gabarito_see_other(const char *name, int is_pointer, ...) {
    __builtin_va_list arguments;
    __builtin_va_start(arguments, is_pointer);
    if (is_pointer) gabarito_see_pointer(name, __builtin_va_arg(arguments, void *));
    __builtin_va_end(arguments);
}

/* Every branch of a `_Generic` has to compile, so each gets the variable only if it is of its type. */
#define GABARITO_AS(type, variable) _Generic((variable), type: (variable), default: 0)
#define GABARITO_WHOLE(type, variable) type: gabarito_see_whole(#variable, GABARITO_AS(type, variable))

#define GABARITO_SEE(variable) _Generic((variable), \
    GABARITO_WHOLE(short, variable), \
    GABARITO_WHOLE(int, variable), \
    GABARITO_WHOLE(unsigned, variable), \
    GABARITO_WHOLE(long, variable), \
    GABARITO_WHOLE(unsigned long, variable), \
    GABARITO_WHOLE(long long, variable), \
    char: gabarito_see_character(#variable, GABARITO_AS(char, variable)), \
    float: gabarito_see_decimal(#variable, GABARITO_AS(float, variable)), \
    double: gabarito_see_decimal(#variable, GABARITO_AS(double, variable)), \
    default: gabarito_see_other(#variable, __builtin_classify_type(variable) == GABARITO_POINTER_CLASS, variable))

#endif
