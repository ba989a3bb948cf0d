/* Lets a session that was written for Python call `add_mark` where the student has `addMark`. */

static const char *in_camel_case(const char *name) {
    Buffer camel = {0};
    for (const char *letter = name; *letter; letter++) {
        char written = *letter;
        if (letter > name && written == '_' && letter[1] >= 'a' && letter[1] <= 'z') {
            written = *++letter + 'A' - 'a';
        }
        add_bytes(&camel, &written, 1);
    }
    return camel.bytes;
}

/* Whether the program has a function or a method of this name, readable or not. */
static bool has_function(const char *name) {
    return is_defined((Callee){.name = name, .has_receiver = true}) || fault_of_name(name);
}

/* Respells each call whose function the program has only in camelCase. */
static void respell_calls(Value *node) {
    if ((node->kind == CALL || node->kind == METHOD) && !has_function(node->text)) {
        const char *camel = in_camel_case(node->text);
        if (has_function(camel)) {
            node->text = camel;
        }
    }
    for (size_t i = 0; i < node->count; i++) {
        respell_calls(node->items[i]);
    }
}
