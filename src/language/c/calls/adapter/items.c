/* The parts of a value: its fields, items and slices, to read or to assign. */

static Value *attribute_of(Value *value, const char *name, bool may_use_getter) {
    Value *object = dereferenced(value);
    if (object->kind != IN_MEMORY && object->kind != RECORD) {
        fail_raising("AttributeError", dotted(represented(object), name));
    }
    bool has_fields = is_in_memory(object, GABARITO_RECORD) || is_in_memory(object, GABARITO_TUPLE);
    Value *record = has_fields ? fields_of(object) : object;
    Value *field = find_field(record, name);
    if (may_use_getter && object->kind == IN_MEMORY && !has_public_field(object->type, name)) {
        Value *got = call_getter(object, name);
        if (got) {
            return got;
        }
    }
    if (field) {
        return field->items[0];
    }
    if (object->kind == RECORD) {
        fail_missing(dotted(object->text, name), NULL);
    }
    Global *shared = find_global(object->type->name, name);
    if (!shared) {
        fail_missing_member(object->type, name);
    }
    return memory_value(shared->type, shared->address);
}

/* A list, string, array or pointer, ready to be indexed. */
typedef struct {
    /* The value as a literal, or null for a pointer to something of unknown length. */
    Value *literal;
    long long length;
    /* The array or pointer, if it is one. Its items may go on past `length`, up to `limit`. */
    Value *memory;
    long long limit;
} Row;

static Row row_of(Value *value) {
    value = unwrapped(value);
    bool is_container_pointer = value->kind == IN_MEMORY && is_pointer(value->type) &&
                                value->type->target->kind > GABARITO_RECORD;
    if (is_container_pointer && opened(value) == value) {
        value = dereferenced(value);
    }
    Row row = {0};
    Value *source = opened(value);
    if (source->kind == STR || source->kind == LIST || source->kind == TUPLE) {
        row.literal = source;
        row.length = source->kind == STR ? source->length : source->count;
        row.limit = row.length;
    }
    if (source->kind != NONE && is_pointer_or_array(value) && size_of(value->type->target) > 0) {
        row.memory = value;
        row.limit = is_pointer(value->type) ? LLONG_MAX : (long long)value->type->count;
    }
    if (!row.literal && !row.memory) {
        bool is_null = source->kind == NONE;
        fail_raising("TypeError", is_null ? "a null pointer has no items" : "this has no items");
    }
    return row;
}

static Value *item_of_row(Row row, long long position) {
    if (row.memory) {
        return item_at(row.memory->type->target, first_item_address(row.memory), position);
    }
    if (row.literal->kind == STR) {
        return text_value(STR, row.literal->text + position, 1);
    }
    return row.literal->items[position];
}

/* Reads an index, counting a negative one from the end. */
static long long position_in(Row row, Value *index) {
    Integer integer;
    if (!read_integer(opened(index), &integer) || integer.magnitude > LLONG_MAX) {
        fail_raising("TypeError", "an index has to be an integer");
    }
    long long magnitude = integer.magnitude;
    return integer.is_negative ? row.length - magnitude : magnitude;
}

static long long checked_position(Row row, Value *index) {
    long long position = position_in(row, index);
    if (position < 0 || position >= row.limit) {
        fail_raising("IndexError", "index out of range");
    }
    return position;
}

/* Finds where a DICT keeps the value of a key. */
static Value **find_entry(Value *dict, Value *key) {
    const char *wanted = represented(key);
    for (size_t i = 0; i < dict->count; i += 2) {
        if (is_same_text(represented(dict->items[i]), wanted)) {
            return &dict->items[i + 1];
        }
    }
    return NULL;
}

/* Returns a value as a DICT, or null if it is none. */
static Value *dict_of(Value *value) {
    Value *object = dereferenced(value);
    return object->kind == DICT || is_in_memory(object, GABARITO_MAP) ? opened(object) : NULL;
}

static bool has_index_operator(Value *value) {
    return is_in_memory(value, GABARITO_RECORD) && class_with_method(value->type, "operator[]");
}

static Value *item_of(Value *value, Value *index) {
    if (has_index_operator(value)) {
        Value *arguments = new_value(LIST);
        append(arguments, index);
        return call_method(value, "operator[]", arguments);
    }
    if (library_base(value)) {
        return item_of(library_base(value), index);
    }
    Value *dict = dict_of(value);
    if (!dict) {
        Row row = row_of(value);
        return item_of_row(row, checked_position(row, index));
    }
    Value **entry = find_entry(dict, index);
    if (!entry) {
        fail_raising("KeyError", represented(index));
    }
    return *entry;
}

static long long clamped(long long number, long long lowest, long long highest) {
    if (number > highest) {
        number = highest;
    }
    return number < lowest ? lowest : number;
}

static Value *slice_of(Value *value, Value *start, Value *end) {
    /* C has no other way to return an empty array. */
    if (is_pointer_or_array(value) && !first_item_address(value) && end->kind != NONE &&
        is_same_text(represented(end), "0")) {
        return new_value(LIST);
    }
    Row row = row_of(value);
    if (!row.literal && end->kind == NONE) {
        fail_raising("TypeError", "a pointer has no length, so its slice needs an end");
    }
    bool is_text = row.literal && row.literal->kind == STR;
    long long limit = is_text ? row.length : row.limit;
    long long first = start->kind == NONE ? 0 : clamped(position_in(row, start), 0, limit);
    long long last = end->kind == NONE ? row.length : position_in(row, end);
    last = clamped(last, first, limit);
    if (is_text) {
        return text_value(STR, row.literal->text + first, last - first);
    }
    Value *slice = new_value(row.literal ? row.literal->kind : LIST);
    for (long long position = first; position < last; position++) {
        append(slice, detached(item_of_row(row, position)));
    }
    return slice;
}

/* Assigns to a field or an item. `name` says which, if the value does not fit. */
static void overwrite(Value *part, Value *value, const char *name) {
    if (part->kind != IN_MEMORY) {
        *part = *value;
        return;
    }
    if (store(part->type, NULL, value) == NO_FIT) {
        fail_unusable(name, NULL);
    }
    store(part->type, part->address, value);
}

static void assign_item(Value *container, Value *index, Value *value) {
    if (!has_index_operator(container) && library_base(container)) {
        container = library_base(container);
    }
    Value *dict = dict_of(container);
    if (!dict || find_entry(dict, index)) {
        overwrite(item_of(container, index), value, "[]");
        return;
    }
    Value *map = dereferenced(container);
    if (map->kind == DICT) {
        append(map, index);
        append(map, value);
    } else if (add_to_map(map->type, NULL, index, value) != NO_FIT) {
        add_to_map(map->type, map->address, index, value);
    } else {
        fail_unusable("[]", NULL);
    }
}
