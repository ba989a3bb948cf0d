/* Tells whether a pointer can be followed.
 *
 * A right program may leave a pointer in a struct unset, and showing the struct must not crash. */

/* Whether a value is a pointer that is neither null nor to be followed. */
static bool is_wild_pointer(const Value *value) {
    if (!is_in_memory(value, GABARITO_POINTER) || !first_item_address(value)) {
        return false;
    }
    const char *first = first_item_address(value);
    size_t size = size_of(value->type->target);
    return !is_readable(first) || (size > 1 && !is_readable(first + size - 1));
}
