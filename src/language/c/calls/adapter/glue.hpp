// What the generated glue of a C++ source calls, to describe its classes and functions.
//
// Like glue.h, this is read before the student's first line, and includes nothing of the standard
// library: with `using namespace std`, that could make a name of theirs ambiguous. It is C++11.
#pragma GCC system_header

#include "glue.h"
#include "describe.hpp"
#include "invoke.hpp"

namespace gabarito_glue {
namespace {

template <class T> auto allow_construction(Rank<1>) -> decltype(void(::new (Place{nullptr}) T())) {
    type<T>()->construct = construct<T>;
}

template <class T> void allow_construction(Rank<0>) {}

template <class T> void add_class(const char *name, bool is_open, gabarito_kind argument_kind) {
    gabarito_type *described = type<T>();
    described->kind = GABARITO_RECORD;
    described->is_open = is_open;
    described->is_aggregate = __is_aggregate(T);
    described->is_polymorphic = __is_polymorphic(T);
    described->argument_kind = argument_kind;
    gabarito_name_type(described, name);
    allow_construction<T>(Rank<1>());
}

template <class T> auto allow_copies(int) -> decltype(void(::new (Place{nullptr}) T(some<T &>()))) {
    type<T>()->copy = copy<T>;
}

template <class T> void allow_copies(long) {}

template <class Derived, class Base> void *cast_to_base(void *object) {
    // Only this kind of cast reaches a private base.
    return (Base *)static_cast<Derived *>(object);
}

template <class Derived, class Base> void add_base(bool is_public) {
    gabarito_add_base(type<Derived>(), type<Base>(), cast_to_base<Derived, Base>, is_public);
}

template <class Enum> void add_constant(const char *enum_name, const char *name, Enum value) {
    gabarito_name_type(type<Enum>(), enum_name);
    gabarito_add_constant(type<Enum>(), name, static_cast<long>(value));
}

template <class T> void add_variable(const char *owner, const char *name, T &variable) {
    gabarito_add_variable(owner, name, type<T>(), address_of(variable));
}

template <class T> void add_value(const char *owner, const char *name, T value) {
    add_variable(owner, name, *new T(value));
}

} // namespace
} // namespace gabarito_glue

// The macros below are used in a piece's struct, which has `gabarito_self` and `gabarito_piece`.

#define GABARITO_OWN_TYPE gabarito_glue::type<gabarito_self>()

#define GABARITO_FIELD(field, name)                                                                \
    gabarito_add_field(GABARITO_OWN_TYPE, name, __builtin_offsetof(gabarito_self, field),          \
                       gabarito_glue::type<decltype(gabarito_self::field)>())

#define GABARITO_PRINTER                                                                           \
    static void gabarito_print(void *gabarito_stream, void *gabarito_object) {                     \
        using ::operator<<;                                                                        \
        *static_cast< ::std::ostream *>(gabarito_stream)                                           \
            << *static_cast<gabarito_self *>(gabarito_object);                                     \
    }
#define GABARITO_ADD_PRINTER GABARITO_OWN_TYPE->print = gabarito_print

// So that `using ::operator<<` always finds something.
void operator<<(gabarito_glue::Place, gabarito_glue::Place);

// A function is called by its name, so that overloads and default arguments work as they would.
#define GABARITO_ARGUMENTS static_cast<gabarito_Types &&>(gabarito_values)...
#define GABARITO_CALL(...)                                                                         \
    template <class... gabarito_Types>                                                             \
    static auto gabarito_call(gabarito_Types &&...gabarito_values)                                 \
        -> decltype(__VA_ARGS__(GABARITO_ARGUMENTS)) {                                             \
        return __VA_ARGS__(GABARITO_ARGUMENTS);                                                    \
    }
#define GABARITO_CALL_METHOD(...)                                                                  \
    template <class... gabarito_Types>                                                             \
    static auto gabarito_call(gabarito_self &gabarito_object, gabarito_Types &&...gabarito_values) \
        -> decltype(gabarito_object.__VA_ARGS__(GABARITO_ARGUMENTS)) {                             \
        return gabarito_object.__VA_ARGS__(GABARITO_ARGUMENTS);                                    \
    }

#define GABARITO_PARAMETERS static_cast<gabarito_parameters *>(nullptr)
#define GABARITO_ADD_FUNCTION(...)                                                                 \
    gabarito_add_function(__VA_ARGS__);                                                            \
    gabarito_glue::set_function<gabarito_piece>(GABARITO_PARAMETERS)
#define GABARITO_ADD_METHOD(...)                                                                   \
    gabarito_add_function(__VA_ARGS__);                                                            \
    gabarito_glue::set_method<gabarito_piece>(GABARITO_PARAMETERS)
#define GABARITO_ADD_CONSTRUCTOR(...)                                                              \
    gabarito_add_function(__VA_ARGS__);                                                            \
    gabarito_glue::set_constructor<gabarito_self>(                                                 \
        GABARITO_PARAMETERS, gabarito_glue::Truth<__is_abstract(gabarito_self)>())

// The glue runs as the source's last global object is made, when all of the student's have been.
#undef GABARITO_ON_START
#define GABARITO_ON_START                                                                          \
    static void gabarito_describe();                                                               \
    static const bool gabarito_is_described = (gabarito_describe(), true);                         \
    static void gabarito_describe()
