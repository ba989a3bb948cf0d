/* What else a number in memory may stand for: C writes truth as an int, a character is a number,
 * and so is the constant of an enum. */

static void append_other_readings(Value *readings, const Type *type, const void *address) {
    long long number = load_integer(type, address);
    if (type->kind == GABARITO_BOOL || type->kind == GABARITO_CHAR) {
        append(readings, int_value(number));
    } else if (is_byte(type)) {
        append(readings, text_value(STR, address, 1));
    }
    for (Member *constant = type->members; constant; constant = constant->next) {
        if (constant->value == number) {
            const char *name = dotted(type->name, constant->name);
            append(readings, text_value(NAME, name, length_of(name)));
            append(readings, str_value(constant->name));
        }
    }
    if (type->kind != GABARITO_BOOL && (number == 0 || number == 1)) {
        Value *truth = new_value(BOOL);
        truth->text = number ? "True" : "False";
        append(readings, truth);
    }
}

/* Whether a constant is that of a home-made `bool`, as in `enum { FALSE, TRUE }`. */
static bool is_truth(const char *constant) {
    return is_same_text(constant, "TRUE") || is_same_text(constant, "FALSE") ||
           is_same_text(constant, "True") || is_same_text(constant, "False") ||
           is_same_text(constant, "true") || is_same_text(constant, "false");
}

/* The first reading is the one recorded, and each student may number an enum in their own way. An
 * enum's readings start with its number, then `Color.RED`, then `'RED'`. */
static void put_constant_first(Value *readings) {
    Value **items = readings->items;
    if (readings->count > 2 && items[1]->kind == NAME && !is_truth(items[2]->text)) {
        Value *number = items[0];
        items[0] = items[1];
        items[1] = number;
    }
}
