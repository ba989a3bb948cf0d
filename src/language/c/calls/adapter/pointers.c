/* Puts lists and strings into arrays, and finds what a pointer should point to.
 *
 * As in store.c, a function that is given no place or address only judges how well a value fits. */

/* The items that follow a list or string, for a function that adds to it. Those that are inside
 * another value get fewer, since there may be thousands of them. */
enum { ARGUMENT_ROOM = 4096, INNER_ROOM = 256, MAX_ROOM_BYTES = 4 << 20 };

static Cost store(Type *type, void *place, Value *value);

static void *offset_by(void *place, size_t offset) {
    return place ? (char *)place + offset : NULL;
}

/* Makes `count` values as `T items[count] = {}` would. */
static void construct_blank(Type *type, void *place, size_t count) {
    while (type->kind == GABARITO_ARRAY) {
        count *= type->count;
        type = type->target;
    }
    for (size_t i = 0; type->construct && i < count; i++) {
        type->construct(offset_by(place, i * type->size));
    }
}

/* Lays out a list or a string as an array, with nothing after its last item. */
static Cost store_items(Type *item, void *place, Value *source) {
    Cost cost = source->kind == LIST ? EXACT : CLOSE;
    if (source->kind == STR && is_byte(item)) {
        copy_bytes(place, source->text, place ? source->length : 0);
    } else if (source->kind != LIST && source->kind != TUPLE) {
        return NO_FIT;
    }
    for (size_t i = 0; i < source->count; i++) {
        cost = worse(cost, store(item, offset_by(place, i * size_of(item)), source->items[i]));
    }
    if (place) {
        remember_extent(place, item, source);
    }
    return cost;
}

static Cost store_array(Type *type, void *place, Value *source) {
    Type *item = type->target;
    if ((source->kind == STR ? source->length : source->count) > type->count) {
        return NO_FIT;
    }
    if (place) {
        fill_bytes(place, 0, size_of(type));
        void *rest = offset_by(place, source->count * size_of(item));
        construct_blank(item, rest, type->count - source->count);
    }
    return store_items(item, place, source);
}

/* Readies the room after a list or string. Zeros there would hide a loop that goes one too far, or
 * a string that is left without its terminator. */
static void fill_room(Type *item, char *room, size_t count) {
    if (is_byte(item)) {
        for (size_t i = 1; i + 1 < count; i++) {
            room[i] = i % 16 == 0 ? '\0' : '?';
        }
    } else if (is_integer(item) || item->kind == GABARITO_FLOAT) {
        fill_bytes(room, GABARITO_JUNK, count * item->size);
    } else if (item->kind != GABARITO_RECORD || item->is_aggregate) {
        /* A class's constructor may print, or count its objects. */
        construct_blank(item, room, count);
    }
}

/* Gives a literal the memory that it now lives in, so that its name shows what a call did to it. */
static void move_into_memory(Value *value, Type *type, void *address) {
    bool is_variable = value->is_variable;
    *value = *memory_value(type, address);
    value->is_variable = is_variable;
}

/* Finds or makes an object of this type for a value, and gives its address if `address` is set. */
static Cost lend_object(Type *type, void **address, Value *value) {
    Value *object = dereferenced(value);
    void *found = object->kind == IN_MEMORY ? upcast(object->type, object->address, type) : NULL;
    if (found) {
        if (address) {
            *address = found;
        }
        return is_same_type(object->type, type) ? EXACT : CLOSE;
    }
    if (!address) {
        return store(type, NULL, value);
    }
    *address = allocate_kept(size_of(type));
    Cost cost = store(type, *address, value);
    move_into_memory(value, type, *address);
    return cost;
}

/* Makes an array for a list or a string, and gives its address if `address` is set. */
static Cost lend_items(Type *item, void **address, Value *value, size_t room) {
    Value *source = opened(value);
    if (!address) {
        return store_items(item, NULL, source);
    }
    size_t item_size = size_of(item);
    size_t count = source->kind == STR ? source->length : source->count;
    if (room * item_size > MAX_ROOM_BYTES) {
        room = MAX_ROOM_BYTES / item_size + 1;
    }
    room += count;
    *address = allocate_kept((count + room) * item_size);
    Cost cost = store_items(item, *address, source);
    fill_room(item, offset_by(*address, count * item_size), room);
    /* An empty list is there to be filled. */
    if (count > 0 && is_number(item) && !is_byte(item)) {
        plan_fence(offset_by(*address, count * item_size), room * item_size);
    }
    move_into_memory(value, gabarito_array(item, count + room, 0), *address);
    return cost;
}

/* Returns the type of a matrix's rows, if they are all as long, for a function that takes
 * the matrix as one run of numbers. Null for any other value. */
static Type *row_type_of(Type *number, const Value *matrix) {
    if (!is_number(number) || matrix->kind != LIST || matrix->count == 0) {
        return NULL;
    }
    size_t length = opened(matrix->items[0])->count;
    for (size_t i = 0; i < matrix->count; i++) {
        Value *row = opened(matrix->items[i]);
        if (row->kind != LIST || row->count != length) {
            return NULL;
        }
    }
    return gabarito_array(number, length, 0);
}

/* Finds what a pointer to `target` should hold for a value. */
static Cost point_at(Type *target, void **address, Value *value, size_t room) {
    value = unwrapped(value);
    if (is_pointer_or_array(value)) {
        void *first = first_item_address(value);
        Type *item = value->type->target;
        bool is_untyped = target->kind == GABARITO_VOID || item->kind == GABARITO_VOID;
        void *found = first && !is_untyped ? upcast(item, first, target) : first;
        if (found || !first) {
            if (address) {
                *address = found;
            }
            return is_same_type(item, target) ? EXACT : CLOSE;
        }
    }
    Value *source = opened(value);
    if (source->kind == NONE) {
        return EXACT;
    }
    if (target->kind == GABARITO_VOID && source->kind == STR) {
        target = gabarito_new_type(GABARITO_CHAR, 1);
    }
    /* A pointer to a container stands for the container, and not for an array of them. */
    bool is_object = target->kind >= GABARITO_RECORD || target->kind == GABARITO_OPAQUE;
    if (is_object && lend_object(target, NULL, value) != NO_FIT) {
        return worse(CLOSE, lend_object(target, address, value));
    }
    if (size_of(target) == 0 && target->kind != GABARITO_ARRAY) {
        return NO_FIT;
    }
    Type *row = row_type_of(target, source);
    if (row) {
        return worse(STRAINED, lend_items(row, address, value, room));
    }
    return worse(CLOSE, lend_items(target, address, value, room));
}

static Cost store_pointer(Type *type, void *place, Value *value, size_t room) {
    void *address = NULL;
    Cost cost = point_at(type->target, place ? &address : NULL, value, room);
    if (place && type->adopt) {
        type->adopt(place, address);
    } else if (place) {
        *(void **)place = address;
    }
    return cost;
}
