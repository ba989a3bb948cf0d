/* Makes objects, and calls their methods. */

static Value *call_method(Value *receiver, const char *name, Value *arguments) {
    Value *object = dereferenced(receiver);
    if (object->kind != IN_MEMORY) {
        fail_raising("AttributeError", dotted(represented(object), name));
    }
    Type *owner = class_with_method(object->type, name);
    if (!owner) {
        fail_missing_member(object->type, name);
    }
    Callee callee = {.name = name, .owner = owner->name, .has_receiver = true};
    return call(callee, object, arguments);
}

/* Calls the first of these methods that an object has. Null if it has none. */
static Value *call_any_method(Value *object, const char *const *names) {
    for (; object->kind == IN_MEMORY && *names; names++) {
        if (class_with_method(object->type, *names)) {
            return call_method(object, *names, new_value(LIST));
        }
    }
    return NULL;
}

/* Calls the method that stands for a field which an object lacks: for `size`, that is `size()`,
 * `getSize()`, `get_size()` or `isSize()`. Null if it has none. */
static Value *call_getter(Value *object, const char *field) {
    char *capitalised = (char *)str_value(field)->text;
    if (*capitalised >= 'a' && *capitalised <= 'z') {
        *capitalised += 'A' - 'a';
    }
    const char *const names[] = {
        field, joined("get", capitalised), joined("get_", field), joined("is", capitalised), NULL,
    };
    return call_any_method(object, names);
}

/* Makes an object whose class declares no constructor, as `Point{1, 2}` does. A template has
 * several classes of one name. */
static Value *construct_from_fields(const char *class_name, Value *arguments) {
    arguments->kind = TUPLE;
    Type *best = NULL;
    Cost lowest = 0;
    for (KnownType *known = named_types; known; known = known->next) {
        Type *type = known->type;
        Cost cost = is_same_text(known->name, class_name) ? store(type, NULL, arguments) : NO_FIT;
        /* The list has the latest first, and the earliest wins a tie. */
        if (cost != NO_FIT && (!best || cost + handicap_of_class(type) <= lowest)) {
            best = type;
            lowest = cost + handicap_of_class(type);
        }
    }
    if (!best) {
        fail_unusable(class_name, NULL);
    }
    void *place = allocate(size_of(best));
    store(best, place, arguments);
    return memory_value(best, place);
}
