/* What the program calls in place of each function that build.rs lists.
 *
 * The real ones are weak, since C has no `new`, and a name that the student defines is not wrapped. */

#define REAL __attribute__((weak))
#define FRAME __builtin_frame_address(0)

/* Wraps a function that returns a `block` of `size` bytes. */
#define ALLOCATOR(name, parameters, arguments, size)                                               \
    REAL void *__real_##name parameters;                                                           \
    void *__wrap_##name parameters {                                                               \
        void *block = __real_##name arguments;                                                     \
        return note(block, block ? (size) : 0, FRAME, 1);                                          \
    }

/* Wraps an `operator new`, whose caller may be a container's template. */
#define OPERATOR_NEW(name, parameters, arguments)                                                  \
    REAL void *__real_##name parameters;                                                           \
    void *__wrap_##name parameters {                                                               \
        return note(__real_##name arguments, size, FRAME, MAX_CALLS);                              \
    }

static size_t size_of_text(const char *text) {
    size_t length = 0;
    while (text[length]) {
        length++;
    }
    return length + 1;
}

ALLOCATOR(malloc, (size_t size), (size), size)
ALLOCATOR(calloc, (size_t count, size_t size), (count, size), count * size)
ALLOCATOR(aligned_alloc, (size_t alignment, size_t size), (alignment, size), size)
ALLOCATOR(reallocarray, (void *old, size_t count, size_t size), (old, count, size), count * size)
ALLOCATOR(strdup, (const char *text), (text), size_of_text(block))
ALLOCATOR(strndup, (const char *text, size_t most), (text, most), size_of_text(block))

OPERATOR_NEW(_Znwm, (size_t size), (size))
OPERATOR_NEW(_Znam, (size_t size), (size))
OPERATOR_NEW(_ZnwmRKSt9nothrow_t, (size_t size, void *tag), (size, tag))
OPERATOR_NEW(_ZnamRKSt9nothrow_t, (size_t size, void *tag), (size, tag))
OPERATOR_NEW(_ZnwmSt11align_val_t, (size_t size, size_t alignment), (size, alignment))
OPERATOR_NEW(_ZnamSt11align_val_t, (size_t size, size_t alignment), (size, alignment))

void *__wrap_realloc(void *old, size_t size) {
    return note(counted_realloc(old, size), size, FRAME, 1);
}

REAL int __real_posix_memalign(void **block, size_t alignment, size_t size);
int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
    int error = __real_posix_memalign(block, alignment, size);
    note(error ? NULL : *block, size, FRAME, 1);
    return error;
}

int __wrap_asprintf(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(text, format, arguments);
    va_end(arguments);
    note(length < 0 ? NULL : *text, length + 1, FRAME, 1);
    return length;
}

/* Only a first buffer is new. One that grows is followed by `realloc`. */
static ssize_t read_line(char **line, size_t *size, int end, FILE *file, const Frame *frame) {
    bool had_a_buffer = *line && *size > 0;
    ssize_t length = __getdelim(line, size, end, file);
    if (!had_a_buffer && *size > 0) {
        note(*line, *size, frame, 1);
    }
    return length;
}

ssize_t __wrap_getline(char **line, size_t *size, FILE *file) {
    return read_line(line, size, '\n', file, FRAME);
}

ssize_t __wrap_getdelim(char **line, size_t *size, int end, FILE *file) {
    return read_line(line, size, end, file, FRAME);
}

/* The next three give a block to the library, which may need it to the very end. */
REAL int __real_setvbuf(FILE *file, char *buffer, int mode, size_t size);
int __wrap_setvbuf(FILE *file, char *buffer, int mode, size_t size) {
    excuse(buffer);
    return __real_setvbuf(file, buffer, mode, size);
}

REAL int __real_putenv(char *setting);
int __wrap_putenv(char *setting) {
    excuse(setting);
    return __real_putenv(setting);
}

/* What `std::locale(other, new Facet)` calls. */
#define INSTALL_FACET(prefix) prefix##_ZNSt6locale5_Impl16_M_install_facetEPKNS_2idEPKNS_5facetE
REAL void INSTALL_FACET(__real_)(void *locale, void *id, void *facet);
void INSTALL_FACET(__wrap_)(void *locale, void *id, void *facet) {
    excuse(locale);
    excuse(facet);
    INSTALL_FACET(__real_)(locale, id, facet);
}

REAL void __real_exit(int status);
void __wrap_exit(int status) {
    if (has_destructors && syscall(SYS_gettid) == first_process) {
        stack_at_exit = (uintptr_t)FRAME;
    }
    __real_exit(status);
}
