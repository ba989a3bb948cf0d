/* Reads values out of the student's memory, one level at a time. */

/* A list or a string that we laid out. C keeps no lengths, so we do. */
typedef struct Extent {
    void *address;
    Type *item;
    size_t count;
    bool is_text;
    struct Extent *next;
} Extent;

enum { EXTENT_BUCKETS = 1021 };
static Extent *extents[EXTENT_BUCKETS];

static void remember_extent(void *address, Type *item, const Value *source) {
    Extent **bucket = &extents[(uintptr_t)address % EXTENT_BUCKETS];
    Extent *extent = allocate(sizeof *extent);
    extent->address = address;
    extent->item = item;
    extent->count = source->count;
    extent->is_text = source->kind == STR;
    extent->next = *bucket;
    *bucket = extent;
}

static Extent *find_extent(const void *address, const Type *item) {
    Extent *extent = extents[(uintptr_t)address % EXTENT_BUCKETS];
    while (extent && !(extent->address == address && is_same_type(extent->item, item))) {
        extent = extent->next;
    }
    return extent;
}

static bool is_pointer_or_array(const Value *value) {
    return value->kind == IN_MEMORY &&
           (is_pointer(value->type) || value->type->kind == GABARITO_ARRAY);
}

/* Returns where a pointer points, or where an array starts. */
static void *first_item_address(const Value *value) {
    if (value->type->kind == GABARITO_ARRAY) {
        return value->address;
    }
    if (value->type->kind == GABARITO_SMART_POINTER) {
        return value->type->pointee(value->address);
    }
    return *(void **)value->address;
}

static Value *item_at(Type *item, void *first, long long position) {
    return memory_value(item, (char *)first + position * (long long)size_of(item));
}

/* Returns what a variable would keep: a copy of a number or a pointer, and anything else itself. */
static Value *detached(Value *value) {
    if (value->kind <= FLOAT) {
        Value *copy = new_value(value->kind);
        *copy = *value;
        return copy;
    }
    if (value->kind != IN_MEMORY) {
        return value;
    }
    if (!is_number(value->type) && value->type->kind != GABARITO_POINTER) {
        return value;
    }
    void *copy = allocate(value->type->size);
    copy_bytes(copy, value->address, value->type->size);
    return memory_value(value->type, copy);
}

/* Adds the fields of an object to a RECORD, with those of its bases. */
static void append_fields(Value *record, const Type *type, void *address) {
    for (Member *member = type->members; member; member = member->next) {
        if (member->kind == BASE_MEMBER) {
            append_fields(record, member->type, member->cast(address));
            continue;
        }
        Value *field = memory_value(member->type, (char *)address + member->offset);
        Value *hidden = find_field(record, member->name);
        if (hidden) {
            hidden->items[0] = field;
        } else {
            append_field(record, member->name, field);
        }
    }
}

/* Returns a RECORD with all the fields of an object, hidden or not. */
static Value *fields_of(const Value *object) {
    Value *record = new_value(RECORD);
    record->text = object->type->name;
    append_fields(record, object->type, object->address);
    return record;
}

static Value *open_tuple(const Value *value) {
    Value *tuple = new_value(TUPLE);
    for (Member *member = value->type->members; member; member = member->next) {
        append(tuple, memory_value(member->type, (char *)value->address + member->offset));
    }
    return tuple;
}

static void collect_item(void *context, const void *address) {
    Value *collection = context;
    Value *item = memory_value(collection->type->target, (void *)address);
    if (collection->kind == DICT) {
        Value *pair = open_tuple(item);
        append(collection, pair->items[0]);
        append(collection, pair->items[1]);
    } else if (item->type->kind == GABARITO_BOOL) {
        /* The items of a vector<bool> have no addresses that last. */
        append(collection, detached(item));
    } else {
        append(collection, item);
    }
}

static Value *open_container(const Value *value, Kind kind) {
    Value *collection = new_value(kind);
    collection->type = value->type;
    value->type->each(value->address, collect_item, collection);
    return collection;
}

/* Reads the string that a pointer points to, or that an array holds. */
static Value *text_at(const Value *value) {
    const char *first = first_item_address(value);
    size_t limit = value->type->kind == GABARITO_ARRAY ? value->type->count : SIZE_MAX;
    return text_value(STR, first, length_within(first, limit));
}

static Value *open_pointer_or_array(Value *value) {
    Type *item = value->type->target;
    void *first = first_item_address(value);
    if (!first) {
        return new_value(NONE);
    }
    bool is_array = value->type->kind == GABARITO_ARRAY;
    Extent *extent = find_extent(first, item);
    if (extent ? extent->is_text : item->kind == GABARITO_CHAR) {
        return text_at(value);
    }
    if (!extent && !is_array) {
        return value;
    }
    Value *list = new_value(LIST);
    list->type = value->type;
    size_t count = extent ? extent->count : value->type->count;
    for (size_t i = 0; i < count; i++) {
        append(list, item_at(item, first, i));
    }
    return list;
}

/* Returns a value as a literal, whose items may still be in memory. An object, and a pointer to
 * something of unknown length, are returned as they are. */
static Value *opened(Value *value) {
    if (value->kind != IN_MEMORY) {
        return value;
    }
    if (is_number(value->type)) {
        return load_number(value->type, value->address);
    }
    if (is_pointer_or_array(value)) {
        return open_pointer_or_array(value);
    }
    switch (value->type->kind) {
    case GABARITO_STRING: {
        size_t length;
        const char *text = value->type->text(value->address, &length);
        return text_value(STR, text, length);
    }
    case GABARITO_SEQUENCE:
        return open_container(value, LIST);
    case GABARITO_SET:
        return open_container(value, SET);
    case GABARITO_MAP:
        return open_container(value, DICT);
    case GABARITO_TUPLE:
        return open_tuple(value);
    default:
        return value;
    }
}

/* Returns what an optional holds, or None. Any other value is returned as it is. */
static Value *unwrapped(Value *value) {
    if (!is_in_memory(value, GABARITO_OPTIONAL)) {
        return value;
    }
    Value *content = open_container(value, LIST);
    return content->count > 0 ? unwrapped(content->items[0]) : new_value(NONE);
}

/* Returns the object that a pointer points to, or None. Any other value is returned as it is. */
static Value *dereferenced(Value *value) {
    value = unwrapped(value);
    if (value->kind != IN_MEMORY || !is_pointer(value->type)) {
        return value;
    }
    void *address = first_item_address(value);
    return address ? memory_value(value->type->target, address) : new_value(NONE);
}
