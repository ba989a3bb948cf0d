/* Makes objects, and calls their methods. */

/* Returns the library's container that an object's class derives from. Null if there is none. */
static Value *library_base(Value *object) {
    if (!is_in_memory(object, GABARITO_RECORD)) {
        return NULL;
    }
    for (Member *member = object->type->members; member; member = member->next) {
        if (!is_public_base(member)) {
            continue;
        }
        Value *base = memory_value(member->type, member->cast(object->address));
        Value *found = member->type->kind > GABARITO_RECORD ? base : library_base(base);
        if (found) {
            return found;
        }
    }
    return NULL;
}

/* Whether the library's containers have a method of this name. The glue describes none of them. */
static bool is_library_method(const char *name) {
    static const char *const NAMES[] = {
        "append", "assign", "at", "back", "c_str", "capacity", "clear", "compare", "contains",
        "count", "data", "emplace", "emplace_back", "emplace_front", "empty", "erase", "find",
        "front", "insert", "length", "merge", "pop", "pop_back", "pop_front", "push", "push_back",
        "push_front", "remove", "replace", "reserve", "resize", "reverse", "shrink_to_fit", "size",
        "sort", "substr", "swap", "top", "unique", NULL,
    };
    const char *const *known = NAMES;
    while (*known && !is_same_text(*known, name)) {
        known++;
    }
    return *known != NULL;
}

static Value *call_method(Value *receiver, const char *name, Value *arguments) {
    Value *object = dereferenced(receiver);
    if (object->kind != IN_MEMORY) {
        fail_raising("AttributeError", dotted(represented(object), name));
    }
    Type *owner = class_with_method(object->type, name);
    bool is_the_librarys = object->type->kind > GABARITO_RECORD || library_base(object);
    if (!owner && is_the_librarys && is_library_method(name)) {
        fail_if_limit_is_foreseen();
    }
    if (!owner) {
        fail_missing_member(object->type, name);
    }
    Callee callee = {.name = name, .owner = owner->name, .has_receiver = true};
    return call(callee, object, arguments);
}

/* Whether a class has a public method of this name that takes nothing and gives a value. */
static bool has_query(Type *type, const char *name) {
    Type *owner = class_with_method(type, name);
    if (!owner) {
        return false;
    }
    Callee callee = {.name = name, .owner = owner->name, .has_receiver = true};
    for (Function *function = functions; function; function = function->next) {
        if (is_overload_of(function, callee) && function->invoke &&
            function->parameter_count == 0 && function->result->kind != GABARITO_VOID) {
            return true;
        }
    }
    return false;
}

/* Calls the first of these methods that an object has. Null if it has none. */
static Value *call_any_method(Value *object, const char *const *names) {
    for (; object->kind == IN_MEMORY && *names; names++) {
        if (has_query(object->type, *names)) {
            return call_method(object, *names, new_value(LIST));
        }
    }
    return NULL;
}

/* Calls the method that stands for a field that is not public: for `size`, that is `size()`,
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
    void *place = allocate_kept(size_of(best));
    store(best, place, arguments);
    return memory_value(best, place);
}
