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
    Member *constant = find_constant(owner, name);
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

static Value *evaluate_attribute(Value *node) {
    Value *target = node->items[0];
    if (!is_owner(target)) {
        return attribute_of(evaluate(target), node->text);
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
        append(arguments, evaluate(node->items[i]));
    }
    return arguments;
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

/* Returns a value as a literal if it can be one, and otherwise the object that it stands for. */
static Value *content_of(Value *value) {
    value = opened(unwrapped(value));
    bool points_to_object = value->kind == IN_MEMORY && is_pointer(value->type) &&
                            value->type->target->kind >= GABARITO_RECORD;
    return points_to_object ? opened(dereferenced(value)) : value;
}

static size_t count_characters(const Value *text) {
    size_t count = 0;
    for (size_t at = 0; at < text->length; count++) {
        const unsigned char *bytes = (const unsigned char *)text->text + at;
        size_t wide_length = wide_character_length(bytes, text->length - at);
        at += wide_length > 0 ? wide_length : 1;
    }
    return count;
}

static Value *builtin_len(Value *value) {
    static const char *const METHODS[] = {"size", "length", NULL};
    Value *content = content_of(value);
    if (content->kind == STR) {
        return int_value(count_characters(content));
    }
    if (is_collection(content) || content->kind == DICT) {
        return int_value(content->kind == DICT ? content->count / 2 : content->count);
    }
    if (!is_in_memory(content, GABARITO_RECORD)) {
        fail_raising("TypeError", "this has no length");
    }
    Value *length = call_any_method(content, METHODS);
    if (!length) {
        fail_missing_member(content->type, "size");
    }
    return length;
}

/* Writes an object with the `operator<<` of its class, or of a base. Null if there is none. */
static Value *printed(Type *type, void *address) {
    if (type->print) {
        return str_value(gabarito_printed(type->print, address));
    }
    for (Member *member = type->members; member; member = member->next) {
        Value *text = member->kind == BASE_MEMBER ? printed(member->type, member->cast(address))
                                                  : NULL;
        if (text) {
            return text;
        }
    }
    return NULL;
}

static Value *builtin_str(Value *value, bool is_repr) {
    static const char *const METHODS[] = {"toString", "to_string", "str", NULL};
    Value *content = content_of(value);
    if (content->kind == STR && !is_repr) {
        return content;
    }
    if (!is_in_memory(content, GABARITO_RECORD)) {
        return str_value(represented(value));
    }
    Value *text = printed(content->type, content->address);
    if (!text) {
        text = call_any_method(content, METHODS);
    }
    if (!text && !is_plain_data(content->type)) {
        fail_missing_member(content->type, "operator<<");
    }
    return text ? text : str_value(represented(content));
}

static Value *evaluate_call(Value *node) {
    const char *name = node->text;
    Value *arguments = evaluate_arguments(node, 0);
    Callee callee = {.name = name};
    if (is_defined(callee)) {
        return call(callee, NULL, arguments);
    }
    Type *type = find_type(name);
    if (type) {
        return construct_from_fields(type, arguments);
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
    if (!is_defined(callee)) {
        fail_missing_in(target->text, node->text);
    }
    return call(callee, NULL, evaluate_arguments(node, 1));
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
        return evaluate_call(node);
    case METHOD:
        return evaluate_method(node);
    case ATTRIBUTE:
        return evaluate_attribute(node);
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
        overwrite(evaluate(target), value, target->text);
    } else if (target->kind == INDEX) {
        Value *parts = evaluate_arguments(target, 0);
        assign_item(parts->items[0], parts->items[1], value);
    } else if (find_field(&variables, target->text)) {
        find_field(&variables, target->text)->items[0] = value;
    } else {
        append_field(&variables, target->text, value);
    }
}
