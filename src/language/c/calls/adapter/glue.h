/* What the generated glue tells the adapter: the student's types, functions and variables.
 *
 * This is read before the student's first line, in any dialect of C or C++. So it includes nothing,
 * and each name that it leaves behind starts with "gabarito". */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ gabarito_size;
typedef struct gabarito_type gabarito_type;

enum gabarito_kind {
    /* Nothing is known of it. It can only be handed back. */
    GABARITO_OPAQUE,
    GABARITO_VOID,
    GABARITO_BOOL,
    GABARITO_CHAR,
    GABARITO_SIGNED,
    GABARITO_UNSIGNED,
    GABARITO_FLOAT,
    GABARITO_ENUM,
    GABARITO_POINTER,
    GABARITO_ARRAY,
    /* A struct, union or class. */
    GABARITO_RECORD,
    /* The rest are C++'s. */
    GABARITO_STRING,
    GABARITO_SEQUENCE,
    GABARITO_SET,
    GABARITO_MAP,
    GABARITO_TUPLE,
    GABARITO_OPTIONAL,
    GABARITO_SMART_POINTER
};

/* How a parameter or a result travels. */
enum gabarito_passing { GABARITO_BY_VALUE, GABARITO_BY_REFERENCE, GABARITO_BY_CONST_REFERENCE };

typedef void gabarito_visitor(void *context, const void *item);

struct gabarito_type {
    enum gabarito_kind kind;
    const char *name;
    /* How the compiler spells it, which identifies it from one source file to another. */
    const char *spelling;
    gabarito_size size;
    /* What it points to, or holds. A map holds pairs. */
    gabarito_type *target;
    /* An array's length. For `int m[][n]` it is in a parameter, whose position counts from 1. */
    gabarito_size count;
    int count_parameter;
    /* Whether a record can be made of its fields, with no constructor. */
    int is_aggregate;
    /* Whether its fields are all public, and none overlaps another. */
    int is_open;
    int is_polymorphic;
    /* Whether it is a struct of C, which is no more than its bytes. */
    int is_copied_as_bytes;
    /* The kind of type that a class template was given; GABARITO_VOID for any other class. */
    enum gabarito_kind argument_kind;
    /* Its fields, bases or constants. */
    struct gabarito_member *members;

    /* What only C++ can do to a value. Each may be null. A `place` is raw memory. */
    void (*construct)(void *place);
    void (*copy)(void *place, void *original);
    void (*construct_text)(void *place, const char *text, gabarito_size length);
    const char *(*text)(void *self, gabarito_size *length);
    void (*add)(void *self, void *item);
    void (*each)(void *self, gabarito_visitor *visit, void *context);
    void (*adopt)(void *place, void *pointer);
    void *(*pointee)(void *self);
    void (*print)(void *stream, void *self);
};

/* Calls a function. Each argument is given by its address, and so is the result's place. */
typedef void gabarito_invoker(void **arguments, void *result);

gabarito_type *gabarito_new_type(enum gabarito_kind, gabarito_size size);
gabarito_type *gabarito_pointer(gabarito_type *target);
gabarito_type *gabarito_array(gabarito_type *item, gabarito_size count, int count_parameter);
gabarito_type *gabarito_basic(const char *name, int kind_and_size);
/* Finds the struct or enum of a source file, or starts it as an opaque type. */
gabarito_type *gabarito_tagged(int unit, const char *spelling);

void gabarito_name_type(gabarito_type *, const char *name);
/* Gives it one more name that a session may use. */
void gabarito_add_alias(gabarito_type *, const char *name);
/* Defines a struct, union or enum of C. */
void gabarito_define(gabarito_type *, enum gabarito_kind, gabarito_size size, int is_open);
void gabarito_add_field(gabarito_type *, const char *name, gabarito_size offset, gabarito_type *);
/* A record that has fewer fields than this, since some were dropped, is no longer open. */
void gabarito_expect_fields(gabarito_type *, int count);
/* Says that a field is not public. */
void gabarito_hide_field(gabarito_type *, const char *name);
void gabarito_add_base(gabarito_type *, gabarito_type *base, void *(*cast)(void *), int is_public);
void gabarito_add_constant(gabarito_type *, const char *name, long value);

/* `owner` is a class or a namespace, or empty. */
void gabarito_add_variable(const char *owner, const char *name, gabarito_type *, void *address);
/* Adds a function that cannot be called. The next four go on to describe the latest one. */
void gabarito_add_function(const char *owner, const char *name, const char *signature);
void gabarito_set_invoker(gabarito_invoker *, gabarito_type *result, enum gabarito_passing);
void gabarito_add_parameter(gabarito_type *, enum gabarito_passing);
/* Makes it a method, whose first parameter is the object. */
void gabarito_set_receiver(gabarito_type *);
/* Says that it is one of the few instances that were made of a template. */
void gabarito_mark_template(void);
/* Gives the fault to report of a call that may be right, and that the adapter cannot make. */
void gabarito_set_limit_fault(const char *fault);
/* Adds a name that the source may define in a way that could not be read, with the fault to report
 * if a request has it. */
void gabarito_add_unread(const char *name, const char *fault);

#ifdef __cplusplus
}
#endif

#define GABARITO_ON_START __attribute__((__constructor__)) static void gabarito_describe(void)

#define GABARITO_INVOKER(name) static void name(void **gabarito_arguments, void *gabarito_result)
/* A struct with a constant field cannot be assigned. */
#define GABARITO_RETURN(call)                                                                      \
    __typeof__(call) gabarito_value = call;                                                        \
    __builtin_memcpy(gabarito_result, &gabarito_value, sizeof gabarito_value)

/* Describes a type that the student did not define, such as `long`, `size_t` or `FILE`. */
#define GABARITO_SIZES 256
#define GABARITO_CASE(type, kind) type *: kind * GABARITO_SIZES + sizeof(type)
#define GABARITO_BASIC(type)                                                                       \
    gabarito_basic(#type, __extension__ _Generic((type *)0,                                        \
        GABARITO_CASE(_Bool, GABARITO_BOOL),                                                       \
        GABARITO_CASE(char, GABARITO_CHAR),                                                        \
        GABARITO_CASE(signed char, GABARITO_SIGNED),                                               \
        GABARITO_CASE(short, GABARITO_SIGNED),                                                     \
        GABARITO_CASE(int, GABARITO_SIGNED),                                                       \
        GABARITO_CASE(long, GABARITO_SIGNED),                                                      \
        GABARITO_CASE(long long, GABARITO_SIGNED),                                                 \
        GABARITO_CASE(unsigned char, GABARITO_UNSIGNED),                                           \
        GABARITO_CASE(unsigned short, GABARITO_UNSIGNED),                                          \
        GABARITO_CASE(unsigned, GABARITO_UNSIGNED),                                                \
        GABARITO_CASE(unsigned long, GABARITO_UNSIGNED),                                           \
        GABARITO_CASE(unsigned long long, GABARITO_UNSIGNED),                                      \
        GABARITO_CASE(float, GABARITO_FLOAT),                                                      \
        GABARITO_CASE(double, GABARITO_FLOAT),                                                     \
        GABARITO_CASE(long double, GABARITO_FLOAT),                                                \
        GABARITO_CASE(char *, GABARITO_POINTER),                                                   \
        void *: GABARITO_VOID * GABARITO_SIZES,                                                    \
        default: GABARITO_OPAQUE * GABARITO_SIZES))
