/* Puts a value into memory, as a given type.
 *
 * Each `store` function takes a `place` of raw memory, and returns how well the value fits. With a
 * null place it only judges, so that all overloads can be tried before anything is made. */

static size_t count_members(const Type *type) {
    size_t count = 0;
    for (Member *member = type->members; member; member = member->next) {
        count++;
    }
    return count;
}

/* Fills the first fields of a record or tuple from the items of `source`. */
static Cost store_in_order(Type *type, void *place, Value *source) {
    Cost cost = EXACT;
    Member *member = type->members;
    for (size_t i = 0; i < source->count; i++, member = member->next) {
        if (!member || member->kind != FIELD_MEMBER) {
            return NO_FIT;
        }
        cost = worse(cost, store(member->type, offset_by(place, member->offset), source->items[i]));
    }
    return cost;
}

/* Fills the field that a FIELD names, which may be in a base. */
static Cost store_field(Type *type, void *place, Value *field) {
    for (Member *member = type->members; member; member = member->next) {
        if (member->kind == FIELD_MEMBER && is_same_text(member->name, field->text)) {
            return store(member->type, offset_by(place, member->offset), field->items[0]);
        }
    }
    for (Member *member = type->members; member; member = member->next) {
        if (member->kind == BASE_MEMBER && store_field(member->type, NULL, field) != NO_FIT) {
            return store_field(member->type, place ? member->cast(place) : NULL, field);
        }
    }
    return NO_FIT;
}

/* Whether a record can be made with no constructor but the default one. A class that has none is
 * made of just its fields, so if it hides some, all must be given. */
static bool can_make_record(const Type *type, const Value *source) {
    if (source->kind == TUPLE) {
        return type->is_aggregate || (type->construct && source->count == 0);
    }
    bool has_enough = is_open_record(type) || source->count == count_members(type);
    bool needs_no_constructor = has_enough && !type->is_polymorphic;
    return source->kind == RECORD && (type->is_aggregate || type->construct || needs_no_constructor);
}

/* Makes a blank value in zeroed memory, part by part if it has no default constructor. */
static void construct_parts(Type *type, void *place) {
    if (type->construct || (type->kind != GABARITO_RECORD && type->kind != GABARITO_TUPLE)) {
        construct_blank(type, place, 1);
        return;
    }
    for (Member *member = type->members; member; member = member->next) {
        bool is_base = member->kind == BASE_MEMBER;
        void *part = is_base ? member->cast(place) : offset_by(place, member->offset);
        construct_parts(member->type, part);
    }
}

static Cost store_record(Type *type, void *place, Value *source) {
    /* A struct of another type may have the same fields. */
    if (is_in_memory(source, GABARITO_RECORD) && is_plain_data(source->type)) {
        return worse(STRAINED, store_record(type, place, fields_of(source)));
    }
    if (!can_make_record(type, source)) {
        return NO_FIT;
    }
    if (place) {
        fill_bytes(place, 0, type->size);
        construct_parts(type, place);
    }
    if (source->kind == TUPLE) {
        return worse(CONVERTED, store_in_order(type, place, source));
    }
    Cost cost = is_same_text(source->text, type->name) ? EXACT : CONVERTED;
    for (size_t i = 0; i < source->count; i++) {
        cost = worse(cost, store_field(type, place, source->items[i]));
    }
    return cost;
}

/* Takes `'RED'` for the constant of that name. */
static Cost store_constant(Type *type, void *place, const char *name) {
    for (Member *constant = type->members; constant; constant = constant->next) {
        if (is_same_text(constant->name, name)) {
            return worse(STRAINED, store_integer(type, place, int_value(constant->value)));
        }
    }
    return NO_FIT;
}

static Cost store_string(Type *type, void *place, Value *source) {
    if (source->kind != STR) {
        return NO_FIT;
    }
    if (place) {
        type->construct_text(place, source->text, source->length);
    }
    return EXACT;
}

static Cost store_tuple(Type *type, void *place, Value *source) {
    if ((source->kind != TUPLE && source->kind != LIST) || source->count != count_members(type)) {
        return NO_FIT;
    }
    return worse(source->kind == TUPLE ? EXACT : CONVERTED, store_in_order(type, place, source));
}

/* Adds one item to a container that has been constructed. */
static Cost add_to_container(Type *type, void *container, Value *value) {
    void *item = container ? allocate_kept(size_of(type->target)) : NULL;
    Cost cost = store(type->target, item, value);
    if (container) {
        type->add(container, item);
    }
    return cost;
}

static Cost store_collection(Type *type, void *place, Value *source) {
    if (!is_collection(source) || (source->kind == SET && type->kind != GABARITO_SET)) {
        return NO_FIT;
    }
    construct_blank(type, place, place ? 1 : 0);
    Kind natural_kind = type->kind == GABARITO_SET ? SET : LIST;
    Cost cost = source->kind == natural_kind ? EXACT : CONVERTED;
    for (size_t i = 0; i < source->count; i++) {
        cost = worse(cost, add_to_container(type, place, source->items[i]));
    }
    return cost;
}

static Cost add_to_map(Type *type, void *map, Value *key, Value *value) {
    Value *pair = new_value(TUPLE);
    append(pair, key);
    append(pair, value);
    return add_to_container(type, map, pair);
}

static Cost store_map(Type *type, void *place, Value *source) {
    if (source->kind != DICT) {
        return NO_FIT;
    }
    construct_blank(type, place, place ? 1 : 0);
    Cost cost = EXACT;
    for (size_t i = 0; i < source->count; i += 2) {
        cost = worse(cost, add_to_map(type, place, source->items[i], source->items[i + 1]));
    }
    return cost;
}

static Cost store_optional(Type *type, void *place, Value *value) {
    construct_blank(type, place, place ? 1 : 0);
    return value->kind == NONE ? EXACT : worse(CLOSE, add_to_container(type, place, value));
}

static Cost store(Type *type, void *place, Value *value) {
    value = unwrapped(value);
    if (type->kind == GABARITO_OPTIONAL) {
        return store_optional(type, place, value);
    }
    Value *object = type->kind == GABARITO_RECORD ? dereferenced(value) : value;
    void *original = object->kind == IN_MEMORY ? upcast(object->type, object->address, type) : NULL;
    if (original && (type->copy || type->is_copied_as_bytes || is_number(type))) {
        if (place && type->copy && place != original) {
            type->copy(place, original);
        } else if (place) {
            copy_bytes(place, original, type->size);
        }
        return EXACT;
    }
    if (is_pointer(type)) {
        return store_pointer(type, place, value, INNER_ROOM);
    }
    Value *source = opened(value);
    if (type->kind == GABARITO_ENUM && source->kind == STR) {
        return store_constant(type, place, source->text);
    }
    switch (type->kind) {
    case GABARITO_FLOAT:
        return store_float(type, place, source);
    case GABARITO_ARRAY:
        return store_array(type, place, source);
    case GABARITO_RECORD:
        return store_record(type, place, source);
    case GABARITO_STRING:
        return store_string(type, place, source);
    case GABARITO_TUPLE:
        return store_tuple(type, place, source);
    case GABARITO_SEQUENCE:
    case GABARITO_SET:
        return store_collection(type, place, source);
    case GABARITO_MAP:
        return store_map(type, place, source);
    default:
        return is_number(type) ? store_integer(type, place, source) : NO_FIT;
    }
}
