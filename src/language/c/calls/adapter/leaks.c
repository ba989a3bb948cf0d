/* Tells the counter of leaks what the session holds, and what it has let go of. */

/* An ordinary build has no counter, and gets these. */
__attribute__((weak)) int gabarito_counts_leaks(void) {
    return false;
}

__attribute__((weak)) void gabarito_ignore_block(const void *address) {}

__attribute__((weak)) void gabarito_keep_block(const void *address, size_t size) {}

__attribute__((weak)) void gabarito_release_block(const void *address) {}

__attribute__((weak)) int gabarito_is_taken(const void *pointer, void *const *holders,
                                            size_t count) {
    return false;
}

__attribute__((weak)) int gabarito_hand_over(const void *address) {
    return false;
}

/* A list that holds itself has no end. */
enum { MAX_KEPT_DEPTH = 16 };

/* Returns where to start looking for what a value holds. Null for a literal. */
static void *held_by(const Value *value) {
    if (value->kind != IN_MEMORY) {
        return NULL;
    }
    /* The pointer may be a field of a block that has been freed since. */
    bool is_followed = value->type->kind == GABARITO_POINTER && is_readable(value->address);
    return is_followed ? first_item_address(value) : value->address;
}

/* In `push(push(None, 1), 2)`, the inner result becomes part of the outer one, and is no longer
 * held by itself. In `length(push(None, 1))` it stays the session's. */
static void release_taken_arguments(const Value *object, const Value *arguments,
                                    const Value *result) {
    size_t count = arguments->count;
    void **holders = allocate((count + 2) * sizeof *holders);
    for (size_t i = 0; i < count; i++) {
        holders[i] = held_by(arguments->items[i]);
    }
    holders[count] = held_by(result);
    holders[count + 1] = object ? held_by(object) : NULL;
    for (size_t i = 0; i < count; i++) {
        const Value *argument = arguments->items[i];
        void *pointer = holders[i];
        if (argument->is_variable || !is_in_memory(argument, GABARITO_POINTER)) {
            continue;
        }
        holders[i] = NULL;
        if (gabarito_is_taken(pointer, holders, count + 2)) {
            gabarito_release_block(argument->address);
        } else {
            holders[i] = pointer;
        }
    }
}

static void keep_value(const Value *value, int depth) {
    if (value->kind == IN_MEMORY) {
        void **root = allocate_kept(sizeof *root);
        *root = held_by(value);
    }
    for (size_t i = 0; depth < MAX_KEPT_DEPTH && i < value->count; i++) {
        keep_value(value->items[i], depth + 1);
    }
}

static bool is_held_by_a_variable(const Value *result, const Value *variables) {
    void **holders = allocate(variables->count * sizeof *holders);
    for (size_t i = 0; i < variables->count; i++) {
        holders[i] = held_by(variables->items[i]->items[0]);
    }
    return gabarito_is_taken(held_by(result), holders, variables->count);
}

/* After `name = call()` only the name holds the pointer, as it would in C. And a result such as
 * that of `find(list, 2)` is only lent by the list. */
static void release_result(const Value *step, const Value *result, const Value *variables) {
    Kind source = step->items[step->count - 1]->kind;
    if ((source != CALL && source != METHOD) || !is_in_memory(result, GABARITO_POINTER)) {
        return;
    }
    bool is_named = step->kind == ASSIGN && step->items[0]->kind == NAME;
    if (is_named || is_held_by_a_variable(result, variables)) {
        gabarito_release_block(result->address);
    }
}

/* Returns the variable in a step such as `destroy(list);`. Null for any other step. */
static Value *only_argument(const Value *step, const Value *variables) {
    const Value *call = step->kind == QUIET ? step->items[0] : NULL;
    if (!call || call->kind != CALL || call->count != 1 || call->items[0]->kind != NAME) {
        return NULL;
    }
    return find_field(variables, call->items[0]->text);
}

static void keep_variables(const Value *variables, const Value *last_step) {
    Value *freed = only_argument(last_step, variables);
    if (freed && gabarito_hand_over(freed->items[0]->address)) {
        freed->items[0] = new_value(NONE);
    }
    keep_value(variables, 0);
}
