/* The nodes of the request, and the values that they give.
 *
 * One struct serves both, since a literal is its own value. A value that the student's code made,
 * or was given the address of, is IN_MEMORY: it has a type and an address, and nothing else. */

typedef enum {
    NONE, BOOL, INT, FLOAT, STR, LIST, TUPLE, SET, DICT, RECORD, FIELD,
    NAME, CALL, METHOD, ATTRIBUTE, INDEX, SLICE,
    REQUEST, OPTION, SHOW, QUIET, ASSIGN,
    IN_MEMORY
} Kind;

/* What the request calls each kind, in the same order. */
static const char *const KIND_NAMES[] = {
    "none", "bool", "int", "float", "str", "list", "tuple", "set", "dict", "record", "field",
    "name", "call", "method", "attribute", "index", "slice",
    "request", "option", "show", "quiet", "assign",
};

typedef struct Value {
    Kind kind;
    const char *text;
    size_t length;
    /* The value of a FLOAT. */
    double real;
    struct Value **items;
    size_t count;
    /* A LIST that was read from memory keeps its type too. */
    Type *type;
    void *address;
    /* Whether an argument is a name, a field or an item, whose address a call may be given. */
    bool is_variable;
} Value;

static Value *new_value(Kind kind) {
    Value *value = allocate(sizeof *value);
    value->kind = kind;
    value->text = "";
    return value;
}

static Value *text_value(Kind kind, const char *text, size_t length) {
    char *copy = allocate(length + 1);
    copy_bytes(copy, text, length);
    Value *value = new_value(kind);
    value->text = copy;
    value->length = length;
    return value;
}

static Value *str_value(const char *text) {
    return text_value(STR, text, length_of(text));
}

static Value *int_value(long long number) {
    char digits[32];
    return text_value(INT, digits, snprintf(digits, sizeof digits, "%lld", number));
}

static Value *memory_value(Type *type, void *address) {
    Value *value = new_value(IN_MEMORY);
    value->type = type;
    value->address = address;
    return value;
}

static void append(Value *list, Value *item) {
    /* The room doubles whenever the count reaches a power of two. */
    if ((list->count & (list->count - 1)) == 0) {
        Value **larger = allocate((2 * list->count + 1) * sizeof(Value *));
        copy_bytes(larger, list->items, list->count * sizeof(Value *));
        list->items = larger;
    }
    list->items[list->count++] = item;
}

static bool is_in_memory(const Value *value, enum gabarito_kind kind) {
    return value->kind == IN_MEMORY && value->type->kind == kind;
}

static bool is_collection(const Value *value) {
    return value->kind == LIST || value->kind == TUPLE || value->kind == SET;
}

/* Finds a FIELD among the items of a RECORD. */
static Value *find_field(const Value *record, const char *name) {
    for (size_t i = 0; i < record->count; i++) {
        if (is_same_text(record->items[i]->text, name)) {
            return record->items[i];
        }
    }
    return NULL;
}

static void append_field(Value *record, const char *name, Value *value) {
    Value *field = new_value(FIELD);
    field->text = name;
    append(field, value);
    append(record, field);
}

/* Reads a node and all those below it. Null if the request is malformed. */
static Value *read_node(FILE *request) {
    char kind_name[16];
    size_t length;
    size_t count;
    if (fscanf(request, "%15s %zu %zu", kind_name, &length, &count) != 3) {
        return NULL;
    }
    Kind kind = NONE;
    while (kind < IN_MEMORY && !is_same_text(KIND_NAMES[kind], kind_name)) {
        kind++;
    }
    char *text = allocate(length + 1);
    if (kind == IN_MEMORY || fgetc(request) != '\n' || fread(text, 1, length, request) != length) {
        return NULL;
    }
    Value *node = new_value(kind);
    node->text = text;
    node->length = length;
    if (kind == FLOAT) {
        sscanf(text, "%lf", &node->real);
    }
    for (size_t i = 0; i < count; i++) {
        Value *child = read_node(request);
        if (!child) {
            return NULL;
        }
        append(node, child);
    }
    return node;
}
