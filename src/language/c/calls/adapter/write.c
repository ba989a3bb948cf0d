/* Writes a value in the notation of the replies. */

/* A golden may nest 48 deep. */
enum { MAX_DEPTH = 47 };
/* Past this length no more links are followed, since a graph has too many paths. */
enum { MAX_LINKED_LENGTH = 1 << 20 };

/* The fields that some expected record has. Only these are read where a class hides its fields. */
static Name *wanted_fields;

typedef struct {
    Buffer text;
    /* Whether to give each reading of a value, as `<either 1, True>`, or only the first. */
    bool gives_readings;
    int depth;
    /* The innermost object that is being written, if any. */
    const Value *object;
    /* The objects that are being written, by depth. */
    const Value *enclosing[MAX_DEPTH + 4];
} Writer;

static void write_value(Writer *writer, Value *value);
static Value *call_getter(Value *object, const char *field);

static void write_opaque(Writer *writer, const char *class_name) {
    add(&writer->text, "<");
    /* A class is one word, which `unsigned int` is not. */
    for (const char *letter = class_name; *letter; letter++) {
        add_bytes(&writer->text, *letter == ' ' ? "_" : letter, 1);
    }
    add(&writer->text, " object>");
}

static void write_items(Writer *writer, const char *open, const Value *value, const char *close) {
    add(&writer->text, open);
    writer->depth++;
    for (size_t i = 0; i < value->count; i++) {
        if (value->kind == DICT && i % 2 == 1) {
            add(&writer->text, ": ");
        } else {
            add_separator(&writer->text, i);
        }
        write_value(writer, value->items[i]);
    }
    writer->depth--;
    add(&writer->text, close);
}

/* C has no tuples, so an array or a vector may stand for one. */
static void write_list(Writer *writer, const Value *list) {
    if (writer->gives_readings && list->type) {
        write_items(writer, "<sequence ", list, ">");
    } else {
        write_items(writer, "[", list, "]");
    }
}

/* A pointer in a struct may never have been set. One that no expected record has is left alone. */
static void write_field(Writer *writer, const Value *field) {
    Value *value = field->items[0];
    add(&writer->text, field->text);
    add(&writer->text, "=");
    bool is_unwanted = wanted_fields && !has_name(wanted_fields, field->text);
    bool is_link = is_in_memory(value, GABARITO_POINTER) && first_item_address(value) &&
                   value->type->target->kind >= GABARITO_RECORD;
    if (is_link && is_unwanted && writer->gives_readings) {
        write_opaque(writer, value->type->target->name);
    } else {
        write_value(writer, value);
    }
}

static void write_literal(Writer *writer, Value *value) {
    Buffer *text = &writer->text;
    switch (value->kind) {
    case NONE:
        add(text, "None");
        break;
    case FLOAT:
        add_float(text, value->real, false);
        break;
    case STR:
        add_quoted_bytes(text, value->text, value->length);
        break;
    case LIST:
        write_list(writer, value);
        break;
    case TUPLE:
        write_items(writer, "(", value, value->count == 1 ? ",)" : ")");
        break;
    case SET:
        write_items(writer, value->count ? "{" : "set(", value, value->count ? "}" : ")");
        break;
    case DICT:
        write_items(writer, "{", value, "}");
        break;
    case RECORD:
        add(text, value->text);
        write_items(writer, "(", value, ")");
        break;
    case FIELD:
        write_field(writer, value);
        break;
    default:
        add(text, value->text);
    }
}

static void write_number(Writer *writer, Value *value) {
    Type *type = value->type;
    if (type->kind == GABARITO_FLOAT) {
        add_float(&writer->text, load_float(type, value->address), type->size == sizeof(float));
        return;
    }
    Value readings = {.kind = LIST};
    append(&readings, opened(value));
    if (writer->gives_readings) {
        append_other_readings(&readings, type, value->address);
        put_constant_first(&readings);
    }
    if (readings.count == 1) {
        write_literal(writer, readings.items[0]);
    } else {
        write_items(writer, "<either ", &readings, ">");
    }
}

static bool is_being_written(const Writer *writer, const Value *object) {
    for (int depth = 0; depth < writer->depth; depth++) {
        const Value *outer = writer->enclosing[depth];
        if (outer && outer->address == object->address && outer->type == object->type) {
            return true;
        }
    }
    return false;
}

/* Reads each wanted field as an attribute is read: a getter comes before a private field. */
static Value *wanted_fields_of(Value *object, bool may_use_getters) {
    Value *all = fields_of(object);
    Value *wanted = new_value(RECORD);
    wanted->text = all->text;
    for (Name *name = wanted_fields; name; name = name->next) {
        bool tries_getter = may_use_getters && !has_public_field(object->type, name->text);
        Value *got = tries_getter ? call_getter(object, name->text) : NULL;
        Value *field = find_field(all, name->text);
        if (got) {
            append_field(wanted, name->text, got);
        } else if (field) {
            append(wanted, field);
        }
    }
    return wanted;
}

static void write_record(Writer *writer, Value *object, Value *record) {
    const Value *outer = writer->object;
    writer->object = object;
    writer->enclosing[writer->depth] = object;
    write_literal(writer, record);
    writer->enclosing[writer->depth] = NULL;
    writer->object = outer;
}

/* Writes an object by its fields if they are public, and otherwise by those that are expected. */
static void write_object(Writer *writer, Value *object) {
    bool is_open = is_open_record(object->type);
    Value *record = is_open ? fields_of(object) : wanted_fields_of(object, writer->gives_readings);
    bool is_endless = is_being_written(writer, object) || writer->text.length > MAX_LINKED_LENGTH;
    if (record->count == 0 || (is_endless && !is_plain_data(object->type))) {
        write_opaque(writer, object->type->name);
        return;
    }
    /* The nodes of a list would nest twice as deep if each had both readings. */
    bool is_next_node = writer->object && writer->object->type == object->type;
    if (is_next_node || !writer->gives_readings) {
        write_record(writer, object, record);
        return;
    }
    add(&writer->text, "<either ");
    writer->depth++;
    write_record(writer, object, record);
    writer->depth--;
    add(&writer->text, ", ");
    write_opaque(writer, object->type->name);
    add(&writer->text, ">");
}

/* Writes what a pointer of unknown length points to. It may be the first of many numbers. */
static void write_pointee(Writer *writer, Value *pointer) {
    Type *target = pointer->type->target;
    if (is_pointer(target) || target->kind == GABARITO_ARRAY) {
        write_opaque(writer, "pointer");
    } else if (is_number(target)) {
        write_opaque(writer, target->name);
    } else {
        write_value(writer, dereferenced(pointer));
    }
}

/* Writes a pointer to `unsigned char`, which may be a string or any bytes. The reading that comes
 * first is recorded, and in a struct it is likelier to be bytes. */
static void write_bytes(Writer *writer, Value *pointer) {
    Value *readings = new_value(LIST);
    const char *name = pointer->type->target->name;
    if (writer->object) {
        Writer opaque = {0};
        write_opaque(&opaque, name);
        append(readings, text_value(NAME, opaque.text.bytes, opaque.text.length));
    }
    append(readings, text_at(pointer));
    if (readings->count > 1 && writer->gives_readings) {
        write_items(writer, "<either ", readings, ">");
    } else {
        write_literal(writer, readings->items[0]);
    }
}

static void write_value(Writer *writer, Value *value) {
    value = unwrapped(value);
    if (value->kind == IN_MEMORY && is_number(value->type)) {
        write_number(writer, value);
        return;
    }
    if (writer->object && is_wild_pointer(value)) {
        write_opaque(writer, "pointer");
        return;
    }
    value = opened(value);
    bool may_nest = value->kind > STR && value->kind != FIELD && value->kind != NAME;
    if (may_nest && writer->depth >= MAX_DEPTH) {
        write_opaque(writer, "nested");
    } else if (value->kind != IN_MEMORY) {
        write_literal(writer, value);
    } else if (is_pointer(value->type) && is_byte(value->type->target)) {
        write_bytes(writer, value);
    } else if (is_pointer(value->type)) {
        write_pointee(writer, value);
    } else if (value->type->kind == GABARITO_RECORD) {
        write_object(writer, value);
    } else {
        write_opaque(writer, value->type->name);
    }
}

/* Returns a value as a reply gives it. */
static const char *written(Value *value) {
    Writer writer = {.gives_readings = true};
    write_value(&writer, value);
    return writer.text.bytes;
}

/* Returns a value as Python's `repr` would. */
static const char *represented(Value *value) {
    Writer writer = {.gives_readings = false};
    write_value(&writer, value);
    return writer.text.bytes;
}
