/* Writes floats as Python does. */

static double read_float(const char *text, bool is_single) {
    float single = 0;
    double number = 0;
    sscanf(text, "%f", &single);
    sscanf(text, "%lf", &number);
    return is_single ? single : number;
}

/* Finds the fewest digits that read back as this number, and writes them as `1.5e+02`. */
static int shortest_digits(char *text, size_t room, double number, bool is_single) {
    int digits = 1;
    for (;; digits++) {
        snprintf(text, room, "%.*e", digits - 1, number);
        if (read_float(text, is_single) == number || digits == DBL_DECIMAL_DIG) {
            return digits;
        }
    }
}

/* `is_single` says that the number has only 32 bits. */
static void add_float(Buffer *buffer, double number, bool is_single) {
    if (__builtin_isnan(number)) {
        add(buffer, "nan");
        return;
    }
    if (__builtin_isinf(number)) {
        add(buffer, number < 0 ? "-inf" : "inf");
        return;
    }
    Locale students_locale = use_plain_locale();
    char text[64];
    int digits = shortest_digits(text, sizeof text, number, is_single);
    const char *mark = text;
    while (*mark != 'e') {
        mark++;
    }
    int exponent = 0;
    sscanf(mark + 1, "%d", &exponent);
    if (exponent >= -4 && exponent < 16) {
        int decimals = digits - 1 - exponent;
        double rounded = read_float(text, false);
        snprintf(text, sizeof text, "%.*f", decimals > 0 ? decimals : 1, rounded);
    }
    restore_locale(students_locale);
    add(buffer, text);
}
