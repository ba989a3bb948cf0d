/* What can be asked of a type, and of two. */

/* An array's size is worked out late, since its items may be described after it. */
static size_t size_of(const Type *type) {
    return type->kind == GABARITO_ARRAY ? type->count * size_of(type->target) : type->size;
}

static bool is_integer(const Type *type) {
    return type->kind == GABARITO_SIGNED || type->kind == GABARITO_UNSIGNED;
}

/* Whether it is any kind of number, `bool`, `char` and enums included. */
static bool is_number(const Type *type) {
    return type->kind >= GABARITO_BOOL && type->kind <= GABARITO_ENUM;
}

/* Whether text can be made of it: `char`, signed or not. */
static bool is_byte(const Type *type) {
    return type->kind == GABARITO_CHAR || (is_integer(type) && type->size == 1);
}

static bool is_pointer(const Type *type) {
    return type->kind == GABARITO_POINTER || type->kind == GABARITO_SMART_POINTER;
}

static bool is_same_type(const Type *one, const Type *other) {
    if (one == other) {
        return true;
    }
    if (one->kind == other->kind && is_number(one) && one->kind != GABARITO_ENUM) {
        return one->size == other->size;
    }
    if (one->kind == GABARITO_POINTER || one->kind == GABARITO_ARRAY) {
        bool is_alike = one->kind == other->kind && one->count == other->count;
        return is_alike && is_same_type(one->target, other->target);
    }
    return one->spelling && other->spelling && is_same_text(one->spelling, other->spelling);
}

static bool is_public_base(const Member *member) {
    return member->kind == BASE_MEMBER && !member->is_hidden;
}

static bool has_public_field(const Type *type, const char *name) {
    for (Member *member = type->members; member; member = member->next) {
        if (member->kind == FIELD_MEMBER && is_same_text(member->name, name)) {
            return !member->is_hidden;
        }
    }
    for (Member *member = type->members; member; member = member->next) {
        if (is_public_base(member) && has_public_field(member->type, name)) {
            return true;
        }
    }
    return false;
}

/* Whether it is, holds or points to something that no literal can stand for. */
static bool has_opaque_part(const Type *type) {
    if (type->kind == GABARITO_RECORD) {
        return false;
    }
    return type->target ? has_opaque_part(type->target) : type->kind == GABARITO_OPAQUE;
}

/* Finds the `wanted` within an object, which is itself or a public base. Null if it has none. */
static void *upcast(const Type *type, void *address, const Type *wanted) {
    if (is_same_type(type, wanted)) {
        return address;
    }
    for (Member *member = type->members; member; member = member->next) {
        if (is_public_base(member)) {
            void *found = upcast(member->type, member->cast(address), wanted);
            if (found) {
                return found;
            }
        }
    }
    return NULL;
}

/* Whether a record hides no field, and nor do its bases. */
static bool is_open_record(const Type *type) {
    for (Member *member = type->members; member; member = member->next) {
        if (member->kind == BASE_MEMBER && !is_open_record(member->type)) {
            return false;
        }
    }
    return type->is_open;
}

/* Whether all of a value can be written out: nothing in it is hidden, and it has no pointers other
 * than strings. */
static bool is_plain_data(const Type *type) {
    if (is_pointer(type)) {
        return type->target->kind == GABARITO_CHAR;
    }
    if (type->kind == GABARITO_ARRAY) {
        return is_plain_data(type->target);
    }
    if (type->kind != GABARITO_RECORD) {
        return true;
    }
    for (Member *member = type->members; member; member = member->next) {
        if (!is_plain_data(member->type)) {
            return false;
        }
    }
    return type->is_open && type->members;
}
