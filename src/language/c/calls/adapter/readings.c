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
