/* `len`, `str` and `repr`, for any value. */

/* Returns a value as a literal if it can be one, and otherwise the object that it stands for. */
static Value *content_of(Value *value) {
    value = opened(unwrapped(value));
    if (is_in_memory(value, GABARITO_POINTER) && is_byte(value->type->target)) {
        return text_at(value);
    }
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
    if (!length && library_base(content)) {
        return builtin_len(library_base(content));
    }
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
        Value *text = is_public_base(member) ? printed(member->type, member->cast(address)) : NULL;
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
