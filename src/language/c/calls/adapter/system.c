/* What Windows does in one way, and Unix in another.
 *
 * `use_plain_locale` makes numbers use a decimal point, whatever `setlocale` the student's code has
 * called, and returns the locale to go back to. `is_readable` tells whether memory can be read,
 * without reading it. */
#include <locale.h>

#ifdef _WIN32

__declspec(dllimport) int __stdcall IsBadReadPtr(const void *address, size_t size);

/* mingw.h keeps the locale from changing. */
typedef int Locale;

static Locale use_plain_locale(void) {
    return 0;
}

static void restore_locale(Locale earlier) {}

static bool is_readable(const void *address) {
    return !IsBadReadPtr(address, 1);
}

#else

#include <sys/syscall.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

typedef locale_t Locale;

static Locale use_plain_locale(void) {
    static Locale plain;
    if (!plain) {
        plain = newlocale(LC_ALL_MASK, "C", (Locale)0);
    }
    return uselocale(plain);
}

static void restore_locale(Locale earlier) {
    uselocale(earlier);
}

/* The kernel refuses to copy from a bad address. It is asked directly, since the student may have a
 * `write` or a `read` of their own, and a sanitizer would object. */
static bool is_readable(const void *address) {
    static int ends[2];
    static bool is_open;
    is_open = is_open || pipe(ends) == 0;
    char byte;
    return is_open && syscall(SYS_write, ends[1], address, 1) == 1 &&
           syscall(SYS_read, ends[0], &byte, 1) == 1;
}

#endif
