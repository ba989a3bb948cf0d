/* Numbers, between literals and memory. */

/* How well a value suits a type. Of several overloads, the one with the lowest sum is called. */
typedef long Cost;
enum { NO_FIT = -1, EXACT = 0, CLOSE = 1, CONVERTED = 4, STRAINED = 16 };

static Cost worse(Cost one, Cost other) {
    if (one == NO_FIT || other == NO_FIT) {
        return NO_FIT;
    }
    return one > other ? one : other;
}

static bool is_signed(const Type *type) {
    if (type->kind == GABARITO_CHAR) {
        return CHAR_MIN < 0;
    }
    /* A C++ enum says what it is made of. */
    if (type->kind == GABARITO_ENUM) {
        return !type->target || is_signed(type->target);
    }
    return type->kind == GABARITO_SIGNED;
}

static long long load_integer(const Type *type, const void *address) {
    switch (type->size) {
    case 1:
        return is_signed(type) ? (long long)*(int8_t *)address : *(uint8_t *)address;
    case 2:
        return is_signed(type) ? (long long)*(int16_t *)address : *(uint16_t *)address;
    case 4:
        return is_signed(type) ? (long long)*(int32_t *)address : *(uint32_t *)address;
    default:
        return *(int64_t *)address;
    }
}

static void put_integer(const Type *type, void *place, unsigned long long bits) {
    switch (type->size) {
    case 1:
        *(uint8_t *)place = bits;
        break;
    case 2:
        *(uint16_t *)place = bits;
        break;
    case 4:
        *(uint32_t *)place = bits;
        break;
    default:
        *(uint64_t *)place = bits;
    }
}

static double load_float(const Type *type, const void *address) {
    if (type->size == sizeof(float)) {
        return *(float *)address;
    }
    return type->size == sizeof(double) ? *(double *)address : (double)*(long double *)address;
}

/* Returns the literal for a number in memory. */
static Value *load_number(const Type *type, const void *address) {
    if (type->kind == GABARITO_FLOAT) {
        Value *value = new_value(FLOAT);
        value->real = load_float(type, address);
        return value;
    }
    if (type->kind == GABARITO_CHAR) {
        return text_value(STR, address, 1);
    }
    long long number = load_integer(type, address);
    if (type->kind == GABARITO_BOOL) {
        Value *value = new_value(BOOL);
        value->text = number ? "True" : "False";
        return value;
    }
    if (is_signed(type)) {
        return int_value(number);
    }
    char digits[32];
    int length = snprintf(digits, sizeof digits, "%llu", (unsigned long long)number);
    return text_value(INT, digits, length);
}

typedef struct {
    bool is_negative;
    unsigned long long magnitude;
} Integer;

/* Reads an int, a bool or a character. False for anything else, and for more than 64 bits. */
static bool read_integer(const Value *value, Integer *integer) {
    *integer = (Integer){0};
    if (value->kind == BOOL) {
        integer->magnitude = is_same_text(value->text, "True");
        return true;
    }
    if (value->kind == STR) {
        integer->magnitude = (unsigned char)value->text[0];
        return value->length == 1;
    }
    if (value->kind != INT) {
        return false;
    }
    integer->is_negative = value->text[0] == '-';
    for (const char *digit = value->text + integer->is_negative; *digit; digit++) {
        if (integer->magnitude > (ULLONG_MAX - (*digit - '0')) / 10) {
            return false;
        }
        integer->magnitude = 10 * integer->magnitude + (*digit - '0');
    }
    return true;
}

static bool is_in_range(const Type *type, Integer integer) {
    unsigned long long highest = ULLONG_MAX >> (64 - 8 * type->size);
    if (type->kind == GABARITO_BOOL) {
        highest = 1;
    } else if (is_signed(type)) {
        highest /= 2;
    }
    if (integer.is_negative) {
        return is_signed(type) && integer.magnitude <= highest + 1;
    }
    return integer.magnitude <= highest;
}

static Cost integer_cost(const Type *type, const Value *value) {
    if (value->kind == BOOL) {
        return type->kind == GABARITO_BOOL ? EXACT : CONVERTED;
    }
    if (value->kind == STR) {
        /* A string overload comes first, since Python has no characters. */
        return type->kind == GABARITO_CHAR ? CONVERTED : STRAINED;
    }
    if (!is_integer(type)) {
        return STRAINED;
    }
    return type->kind == GABARITO_SIGNED && type->size == sizeof(int) ? EXACT : CLOSE;
}

static Cost store_integer(const Type *type, void *place, const Value *value) {
    Integer integer;
    if (!read_integer(value, &integer)) {
        return NO_FIT;
    }
    bool is_character = value->kind == STR;
    if (is_character && (type->kind == GABARITO_BOOL || type->kind == GABARITO_ENUM)) {
        return NO_FIT;
    }
    if (!is_character && !is_in_range(type, integer)) {
        return NO_FIT;
    }
    if (place) {
        put_integer(type, place, integer.is_negative ? -integer.magnitude : integer.magnitude);
    }
    return integer_cost(type, value);
}

static Cost store_float(const Type *type, void *place, const Value *value) {
    if (value->kind != FLOAT && value->kind != INT) {
        return NO_FIT;
    }
    long double number = value->real;
    if (value->kind == INT) {
        sscanf(value->text, "%Lf", &number);
    }
    long double highest = type->size == sizeof(float) ? FLT_MAX : DBL_MAX;
    if (!__builtin_isinf(number) && (number > highest || number < -highest)) {
        return NO_FIT;
    }
    if (place && type->size == sizeof(float)) {
        *(float *)place = number;
    } else if (place && type->size == sizeof(double)) {
        *(double *)place = number;
    } else if (place) {
        *(long double *)place = number;
    }
    Cost cost = value->kind == FLOAT ? EXACT : CONVERTED;
    return type->size == sizeof(double) ? cost : cost + CLOSE;
}
