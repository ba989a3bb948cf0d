/* Evaluates the expressions of a session. */

/* The session's own names, as the fields of a record. They hide the student's globals. */
static Value variables = {.kind = RECORD};

static Value *evaluate(Value *node);

/* Finds a global variable or the constant of an enum. Null if there is none. */
static Value *students_value(const char *owner, const char *name) {
    Global *global = find_global(owner, name);
    if (global) {
        return memory_value(global->type, global->address);
    }
    /* A plain enum's constants are also those of the class or namespace around it. */
    Type *owning_type = owner ? find_type(owner) : NULL;
    bool is_in_an_enum = owning_type && owning_type->kind == GABARITO_ENUM;
    Member *constant = find_constant(is_in_an_enum ? owner : NULL, name);
    if (!constant) {
        return NULL;
    }
    void *place = allocate(constant->type->size);
    put_integer(constant->type, place, constant->value);
    return memory_value(constant->type, place);
}

static Value *evaluate_name(const char *name) {
    Value *variable = find_field(&variables, name);
    Value *value = variable ? variable->items[0] : students_value(NULL, name);
    if (!value) {
        fail_missing(name, top_level_names());
    }
    return value;
}

/* Whether what stands before a dot is a class, an enum or a namespace, and not a value. */
static bool is_owner(const Value *node) {
    return node->kind == NAME && !find_field(&variables, node->text) &&
           !find_global(NULL, node->text);
}

static _Noreturn void fail_missing_in(const char *owner, const char *name) {
    Type *type = find_type(owner);
    if (type) {
        fail_missing_member(type, name);
    }
    fail_missing(dotted(owner, name), top_level_names());
}

static Value *evaluate_attribute(Value *node, bool may_use_getter) {
    Value *target = node->items[0];
    if (!is_owner(target)) {
        return attribute_of(evaluate(target), node->text, may_use_getter);
    }
    Value *value = students_value(target->text, node->text);
    if (!value) {
        fail_missing_in(target->text, node->text);
    }
    return value;
}

static Value *evaluate_arguments(Value *node, size_t first) {
    Value *arguments = new_value(LIST);
    for (size_t i = first; i < node->count; i++) {
        Kind kind = node->items[i]->kind;
        Value *argument = evaluate(node->items[i]);
        argument->is_variable = kind == NAME || kind == ATTRIBUTE || kind == INDEX;
        append(arguments, argument);
    }
    return arguments;
}

/* Calls a function or a constructor, or one of the built-in functions. */
static Value *call_by_name(const char *name, Value *arguments) {
    Callee callee = {.name = name};
    if (is_defined(callee)) {
        return call(callee, NULL, arguments);
    }
    Type *type = find_type(name);
    if (type && type->kind == GABARITO_RECORD) {
        /* The name may be an alias of the class. */
        Callee constructor = {.name = type->name};
        return is_defined(constructor) ? call(constructor, NULL, arguments)
                                       : construct_from_fields(name, arguments);
    }
    if (arguments->count == 1 && is_same_text(name, "len")) {
        return builtin_len(arguments->items[0]);
    }
    if (arguments->count == 1 && (is_same_text(name, "str") || is_same_text(name, "repr"))) {
        return builtin_str(arguments->items[0], is_same_text(name, "repr"));
    }
    fail_missing(name, top_level_names());
}

static Value *evaluate_method(Value *node) {
    Value *target = node->items[0];
    if (!is_owner(target)) {
        Value *receiver = evaluate(target);
        return call_method(receiver, node->text, evaluate_arguments(node, 1));
    }
    Type *type = find_type(target->text);
    Type *inheritor = type ? class_with_method(type, node->text) : NULL;
    Callee callee = {.name = node->text, .owner = inheritor ? inheritor->name : target->text};
    if (is_defined(callee)) {
        return call(callee, NULL, evaluate_arguments(node, 1));
    }
    /* A class is known by its name alone, in whatever namespace it is. */
    if (!find_type(node->text)) {
        fail_missing_in(target->text, node->text);
    }
    return call_by_name(node->text, evaluate_arguments(node, 1));
}

/* Evaluates a list, tuple, set, dict, record or field. */
static Value *evaluate_items(Value *node) {
    Value *value = new_value(node->kind);
    value->text = node->text;
    for (size_t i = 0; i < node->count; i++) {
        Value *child = node->items[i];
        Value *item = detached(evaluate(child));
        /* The next call may write over a string that this one returned in a static buffer. */
        bool is_text_result = (child->kind == CALL || child->kind == METHOD) &&
                              is_in_memory(item, GABARITO_POINTER) &&
                              item->type->target->kind == GABARITO_CHAR;
        append(value, is_text_result ? opened(item) : item);
    }
    return value;
}

static Value *evaluate(Value *node) {
    switch (node->kind) {
    case NAME:
        return evaluate_name(node->text);
    case CALL:
        return call_by_name(node->text, evaluate_arguments(node, 0));
    case METHOD:
        return evaluate_method(node);
    case ATTRIBUTE:
        return evaluate_attribute(node, true);
    case INDEX: {
        Value *parts = evaluate_arguments(node, 0);
        return item_of(parts->items[0], parts->items[1]);
    }
    case SLICE: {
        Value *parts = evaluate_arguments(node, 0);
        return slice_of(parts->items[0], parts->items[1], parts->items[2]);
    }
    default:
        return node->kind <= STR ? node : evaluate_items(node);
    }
}

static void assign(Value *target, Value *value) {
    if (target->kind == ATTRIBUTE) {
        overwrite(evaluate_attribute(target, false), value, target->text);
    } else if (target->kind == INDEX) {
        Value *parts = evaluate_arguments(target, 0);
        assign_item(parts->items[0], parts->items[1], value);
    } else if (find_field(&variables, target->text)) {
        find_field(&variables, target->text)->items[0] = value;
    } else {
        append_field(&variables, target->text, value);
    }
}
