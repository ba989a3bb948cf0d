/* Memory and text. The adapter uses neither <string.h> nor `strtod` and its like: students write
 * their own, right or wrong, and the linker would give us those. */

static void *allocate(size_t size) {
    void *memory = calloc(1, size > 0 ? size : 1);
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
    gabarito_ignore_block(memory);
    return memory;
}

/* For an argument or a result: what the student's code leaves there is the caller's, and no leak. */
static void *allocate_kept(size_t size) {
    void *memory = allocate(size);
    gabarito_keep_block(memory, size);
    return memory;
}

static void copy_bytes(void *to, const void *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ((char *)to)[i] = ((const char *)from)[i];
    }
}

static void fill_bytes(void *to, char byte, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ((char *)to)[i] = byte;
    }
}

/* Counts the bytes before the terminator, or `limit` if there is none so far. */
static size_t length_within(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length]) {
        length++;
    }
    return length;
}

static size_t length_of(const char *text) {
    return length_within(text, SIZE_MAX);
}

static bool is_same_text(const char *one, const char *other) {
    while (*one && *one == *other) {
        one++;
        other++;
    }
    return *one == *other;
}

/* Text that grows. Once anything is added, `bytes` ends with a terminator. */
typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
} Buffer;

static void add_bytes(Buffer *buffer, const char *bytes, size_t count) {
    if (buffer->length + count >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + count) + 16;
        char *larger = allocate(buffer->capacity);
        copy_bytes(larger, buffer->bytes, buffer->length);
        free(buffer->bytes);
        buffer->bytes = larger;
    }
    copy_bytes(buffer->bytes + buffer->length, bytes, count);
    buffer->length += count;
    buffer->bytes[buffer->length] = '\0';
}

static void add(Buffer *buffer, const char *text) {
    add_bytes(buffer, text, length_of(text));
}

/* Adds the comma that goes before each item but the first. */
static void add_separator(Buffer *buffer, size_t position) {
    add(buffer, position > 0 ? ", " : "");
}

/* Returns the length of the UTF-8 character of several bytes that starts here, or else 0. */
static size_t wide_character_length(const unsigned char *bytes, size_t available) {
    unsigned char first = bytes[0];
    if (first < 0xc2 || first > 0xf4) {
        return 0;
    }
    size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    if (length > available) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
    }
    bool is_overlong = (first == 0xe0 && bytes[1] < 0xa0) || (first == 0xf0 && bytes[1] < 0x90);
    bool is_surrogate = first == 0xed && bytes[1] > 0x9f;
    bool is_too_high = first == 0xf4 && bytes[1] > 0x8f;
    return is_overlong || is_surrogate || is_too_high ? 0 : length;
}

static void add_escaped_byte(Buffer *buffer, unsigned char byte) {
    char escape[8];
    if (byte == '\\' || byte == '\'') {
        snprintf(escape, sizeof escape, "\\%c", byte);
    } else if (byte < ' ' || byte > '~') {
        snprintf(escape, sizeof escape, "\\x%02x", byte);
    } else {
        escape[0] = (char)byte;
        escape[1] = '\0';
    }
    add(buffer, escape);
}

/* Adds a string in Python's notation. A byte that is not part of UTF-8 is read as Latin-1. */
static void add_quoted_bytes(Buffer *buffer, const char *text, size_t length) {
    const unsigned char *bytes = (const unsigned char *)text;
    add(buffer, "'");
    size_t at = 0;
    while (at < length) {
        size_t wide_length = wide_character_length(bytes + at, length - at);
        if (wide_length > 0) {
            add_bytes(buffer, text + at, wide_length);
            at += wide_length;
        } else {
            add_escaped_byte(buffer, bytes[at]);
            at++;
        }
    }
    add(buffer, "'");
}

static void add_quoted(Buffer *buffer, const char *text) {
    add_quoted_bytes(buffer, text, length_of(text));
}

static const char *joined(const char *start, const char *end) {
    Buffer buffer = {0};
    add(&buffer, start);
    add(&buffer, end);
    return buffer.bytes;
}

/* Returns `owner.name`. */
static const char *dotted(const char *owner, const char *name) {
    return joined(joined(owner, "."), name);
}

/* Different names, in the order in which they were added. */
typedef struct Name {
    const char *text;
    struct Name *next;
} Name;

static bool has_name(const Name *names, const char *text) {
    for (; names; names = names->next) {
        if (is_same_text(names->text, text)) {
            return true;
        }
    }
    return false;
}

static void add_name(Name **names, const char *text) {
    if (has_name(*names, text)) {
        return;
    }
    while (*names) {
        names = &(*names)->next;
    }
    *names = allocate(sizeof(Name));
    (*names)->text = text;
}

static void add_quoted_names(Buffer *buffer, const Name *names) {
    add(buffer, "[");
    for (size_t position = 0; names; names = names->next) {
        add_separator(buffer, position++);
        add_quoted(buffer, names->text);
    }
    add(buffer, "]");
}
