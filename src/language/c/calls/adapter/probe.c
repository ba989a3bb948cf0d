/* Tells whether memory can be read, without reading it.
 *
 * A right program may leave a pointer in a struct unset, and showing the struct must not crash. */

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

/* Whether a value is a pointer that is neither null nor to be followed. */
static bool is_wild_pointer(const Value *value) {
    if (!is_in_memory(value, GABARITO_POINTER) || !first_item_address(value)) {
        return false;
    }
    const char *first = first_item_address(value);
    size_t size = size_of(value->type->target);
    return !is_readable(first) || (size > 1 && !is_readable(first + size - 1));
}
