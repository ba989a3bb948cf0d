/* The descriptions of types: how the glue makes them, and how they are found by name. */

typedef gabarito_type Type;

typedef enum { FIELD_MEMBER, BASE_MEMBER, CONSTANT_MEMBER } MemberKind;

typedef struct gabarito_member {
    MemberKind kind;
    const char *name;
    Type *type;
    /* Whether a field or a base is private or protected. */
    bool is_hidden;
    /* Where a field is. */
    size_t offset;
    /* Finds the base within an object. */
    void *(*cast)(void *);
    /* What a constant stands for. */
    long value;
    struct gabarito_member *next;
} Member;

typedef struct KnownType {
    Type *type;
    /* Its source file, if it is known by its spelling, and otherwise its name. */
    int unit;
    const char *name;
    struct KnownType *next;
} KnownType;

/* C's structs and enums by their spelling, and all types that have a name. */
static KnownType *tagged_types;
static KnownType *named_types;

static KnownType *remember_type(KnownType **list, Type *type) {
    KnownType *known = allocate(sizeof *known);
    known->type = type;
    known->next = *list;
    *list = known;
    return known;
}

Type *gabarito_new_type(enum gabarito_kind kind, size_t size) {
    Type *type = allocate(sizeof *type);
    type->kind = kind;
    type->size = size;
    type->name = "unknown";
    type->argument_kind = GABARITO_VOID;
    return type;
}

Type *gabarito_pointer(Type *target) {
    Type *type = gabarito_new_type(GABARITO_POINTER, sizeof(void *));
    type->target = target;
    return type;
}

Type *gabarito_array(Type *item, size_t count, int count_parameter) {
    Type *type = gabarito_new_type(GABARITO_ARRAY, 0);
    type->target = item;
    type->count = count;
    type->count_parameter = count_parameter;
    return type;
}

Type *gabarito_basic(const char *name, int kind_and_size) {
    enum gabarito_kind kind = kind_and_size / GABARITO_SIZES;
    if (kind == GABARITO_POINTER) {
        return gabarito_pointer(gabarito_new_type(GABARITO_CHAR, 1));
    }
    Type *type = gabarito_new_type(kind, kind_and_size % GABARITO_SIZES);
    type->name = name;
    type->spelling = name;
    return type;
}

Type *gabarito_tagged(int unit, const char *spelling) {
    for (KnownType *known = tagged_types; known; known = known->next) {
        if (known->unit == unit && is_same_text(known->type->spelling, spelling)) {
            return known->type;
        }
    }
    Type *type = gabarito_new_type(GABARITO_OPAQUE, 0);
    type->spelling = spelling;
    remember_type(&tagged_types, type)->unit = unit;
    return type;
}

void gabarito_add_alias(Type *type, const char *name) {
    remember_type(&named_types, type)->name = name;
}

void gabarito_name_type(Type *type, const char *name) {
    type->name = name;
    gabarito_add_alias(type, name);
}

void gabarito_define(Type *type, enum gabarito_kind kind, size_t size, int is_open) {
    type->kind = kind;
    type->size = size;
    type->is_open = is_open;
    type->is_aggregate = true;
    type->is_copied_as_bytes = true;
}

/* Each source that includes a class's header adds its members. Bases and a tuple's items have no
 * names. */
static bool is_added_again(const Member *member, MemberKind kind, const char *name, Type *type) {
    if (member->kind != kind) {
        return false;
    }
    return kind == BASE_MEMBER ? member->type == type : *name && is_same_text(member->name, name);
}

static Member *add_member(Type *owner, MemberKind kind, const char *name, Type *type) {
    Member **end = &owner->members;
    while (*end) {
        if (is_added_again(*end, kind, name, type)) {
            return *end;
        }
        end = &(*end)->next;
    }
    Member *member = allocate(sizeof *member);
    member->kind = kind;
    member->name = name;
    member->type = type;
    *end = member;
    return member;
}

void gabarito_add_field(Type *owner, const char *name, size_t offset, Type *type) {
    add_member(owner, FIELD_MEMBER, name, type)->offset = offset;
}

void gabarito_expect_fields(Type *owner, int count) {
    for (Member *member = owner->members; member; member = member->next) {
        count -= member->kind == FIELD_MEMBER;
    }
    if (count > 0) {
        owner->is_open = false;
    }
}

void gabarito_hide_field(Type *owner, const char *name) {
    add_member(owner, FIELD_MEMBER, name, NULL)->is_hidden = true;
}

void gabarito_add_base(Type *owner, Type *base, void *(*cast)(void *), int is_public) {
    Member *member = add_member(owner, BASE_MEMBER, "", base);
    member->cast = cast;
    member->is_hidden = !is_public;
}

void gabarito_add_constant(Type *owner, const char *name, long value) {
    add_member(owner, CONSTANT_MEMBER, name, owner)->value = value;
}

static Type *find_type(const char *name) {
    for (KnownType *known = named_types; known; known = known->next) {
        if (is_same_text(known->name, name)) {
            return known->type;
        }
    }
    return NULL;
}
