// Describes any type of C++ to the adapter: `type<T>()`.
//
// The library's types are known by their members, since their headers are not included. Any other
// class is opaque until the glue adds it as one of the student's.
#pragma GCC system_header

#include "operations.hpp"

namespace gabarito_glue {
namespace {

// Types are the same in all of a program's sources.
const int ANY_UNIT = -1;

template <class T> gabarito_type *type();

// Never defined. It lets `get<0>(tuple)` parse, and so find the library's.
template <int> void get();

// An enum.
template <class T, class = typename Require<__is_enum(T)>::Met>
void describe(gabarito_type *it, Rank<12>) {
    it->kind = GABARITO_ENUM;
    it->target = type<__underlying_type(T)>();
}

// A string or a string_view.
template <class T, class = typename T::traits_type::char_type>
auto describe(gabarito_type *it, Rank<11>) -> decltype(void(some<T>().compare(""))) {
    it->kind = GABARITO_STRING;
    it->construct = construct<T>;
    it->construct_text = construct_text<T>;
    it->text = text_of<T>;
}

template <class T> void describe_container(gabarito_type *it, gabarito_kind kind) {
    it->kind = kind;
    it->target = type<typename T::value_type>();
    it->construct = construct<T>;
}

// The `insert` of a map or a set says whether the item was new.
template <class T, class = typename T::key_type>
using IsNew = decltype(some<T>().insert(some<typename T::value_type>()).second);

template <class T, class = IsNew<T>, class = typename T::mapped_type>
void describe(gabarito_type *it, Rank<10>) {
    describe_container<T>(it, GABARITO_MAP);
    it->add = insert<T>;
    it->each = each_item<T>;
}

template <class T, class = IsNew<T>> void describe(gabarito_type *it, Rank<9>) {
    describe_container<T>(it, GABARITO_SET);
    it->add = insert<T>;
    it->each = each_item<T>;
}

// A multiset or a multimap.
template <class T, class = typename T::key_type, class = typename T::allocator_type>
void describe(gabarito_type *it, Rank<8>) {
    describe_container<T>(it, GABARITO_SEQUENCE);
    it->add = insert<T>;
    it->each = each_item<T>;
}

// A vector, a deque or a list.
template <class T, class = typename T::allocator_type, class = decltype(some<T>().pop_back())>
void describe(gabarito_type *it, Rank<7>) {
    describe_container<T>(it, GABARITO_SEQUENCE);
    it->add = push_back<T>;
    it->each = each_item<T>;
}

// A stack or a queue.
template <class T, class = typename T::container_type, class = decltype(some<T>().c)>
void describe(gabarito_type *it, Rank<6>) {
    describe_container<T>(it, GABARITO_SEQUENCE);
    it->add = push<T>;
    it->each = each_queued<T>;
}

// An array.
template <class T, class = typename T::const_reverse_iterator,
          class = typename Require<__is_aggregate(T)>::Met>
void describe(gabarito_type *it, Rank<5>) {
    it->kind = GABARITO_ARRAY;
    it->target = type<typename T::value_type>();
    it->count = sizeof(T) / sizeof(typename T::value_type);
}

// An optional.
template <class T, class = typename T::value_type, class = decltype(some<T>().has_value())>
void describe(gabarito_type *it, Rank<4>) {
    describe_container<T>(it, GABARITO_OPTIONAL);
    it->add = emplace<T>;
    it->each = each_held<T>;
}

template <class T, class = decltype(some<T>().use_count())>
void describe_ownership(gabarito_type *it, Rank<1>) {
    it->adopt = share<T>;
    it->copy = copy<T>;
}

template <class T> void describe_ownership(gabarito_type *it, Rank<0>) {
    it->adopt = own<T>;
    it->copy = take<T>;
}

// A unique_ptr or a shared_ptr.
template <class T, class = typename T::element_type, class = decltype(some<T>().get())>
void describe(gabarito_type *it, Rank<3>) {
    it->kind = GABARITO_SMART_POINTER;
    it->target = type<typename T::element_type>();
    it->pointee = pointee<T>;
    describe_ownership<T>(it, Rank<1>());
}

// A pair.
template <class T, class = typename T::first_type> void describe(gabarito_type *it, Rank<2>) {
    it->kind = GABARITO_TUPLE;
    gabarito_add_field(it, "first", __builtin_offsetof(T, first), type<decltype(T::first)>());
    gabarito_add_field(it, "second", __builtin_offsetof(T, second), type<decltype(T::second)>());
}

template <class Tuple, int Position, class Item> int add_tuple_item(gabarito_type *it) {
    alignas(Tuple) static char model[sizeof(Tuple)];
    char *item = static_cast<char *>(address_of(get<Position>(at<Tuple>(model))));
    gabarito_add_field(it, "", item - model, type<Item>());
    return 0;
}

template <template <class...> class Tuple, class... Items, int... I>
void add_tuple_items(gabarito_type *it, Tag<Tuple<Items...>>, Positions<I...>) {
    void(InOrder{add_tuple_item<Tuple<Items...>, I, Items>(it)...});
}

template <template <class...> class Tuple, class... Items>
typename Counting<sizeof...(Items)>::Type positions_in(Tag<Tuple<Items...>>);

// A variant has `get` too.
template <class T> auto is_variant(Rank<1>) -> decltype(some<T>().index(), Truth<true>());
template <class T> Truth<false> is_variant(Rank<0>);
void require_false(Truth<false>);

// A tuple.
template <class T, class = decltype(get<0>(some<T &>())),
          class = decltype(require_false(is_variant<T>(Rank<1>())))>
auto describe(gabarito_type *it, Rank<1>) -> decltype(void(positions_in(Tag<T>()))) {
    it->kind = GABARITO_TUPLE;
    add_tuple_items(it, Tag<T>(), decltype(positions_in(Tag<T>()))());
}

template <class T> void describe(gabarito_type *, Rank<0>) {}

template <class T, gabarito_size Size = sizeof(T)>
void describe_if_complete(gabarito_type *it, Rank<1>) {
    // Its size also marks it as done, by this source or by another.
    if (it->size == 0) {
        it->size = Size;
        describe<T>(it, Rank<12>());
    }
}

template <class T> void describe_if_complete(gabarito_type *, Rank<0>) {}

template <class T> gabarito_type *make(Tag<T>) {
    gabarito_type *it = gabarito_tagged(ANY_UNIT, __PRETTY_FUNCTION__);
    describe_if_complete<T>(it, Rank<1>());
    return it;
}

template <class T> gabarito_type *make(Tag<T *>) {
    return gabarito_pointer(type<T>());
}

template <class T, gabarito_size N> gabarito_type *make(Tag<T[N]>) {
    return gabarito_array(type<T>(), N, 0);
}

template <class T> gabarito_type *make(Tag<T &>) {
    return gabarito_new_type(GABARITO_OPAQUE, 0);
}

inline gabarito_type *make(Tag<void>) {
    return gabarito_new_type(GABARITO_VOID, 0);
}

#define GABARITO_NUMBER(number, kind)                                                              \
    inline gabarito_type *make(Tag<number>) {                                                      \
        return gabarito_basic(#number, kind * GABARITO_SIZES + sizeof(number));                    \
    }
GABARITO_NUMBER(bool, GABARITO_BOOL)
GABARITO_NUMBER(char, GABARITO_CHAR)
GABARITO_NUMBER(signed char, GABARITO_SIGNED)
GABARITO_NUMBER(short, GABARITO_SIGNED)
GABARITO_NUMBER(int, GABARITO_SIGNED)
GABARITO_NUMBER(long, GABARITO_SIGNED)
GABARITO_NUMBER(long long, GABARITO_SIGNED)
GABARITO_NUMBER(unsigned char, GABARITO_UNSIGNED)
GABARITO_NUMBER(unsigned short, GABARITO_UNSIGNED)
GABARITO_NUMBER(unsigned, GABARITO_UNSIGNED)
GABARITO_NUMBER(unsigned long, GABARITO_UNSIGNED)
GABARITO_NUMBER(unsigned long long, GABARITO_UNSIGNED)
GABARITO_NUMBER(float, GABARITO_FLOAT)
GABARITO_NUMBER(double, GABARITO_FLOAT)
GABARITO_NUMBER(long double, GABARITO_FLOAT)

template <class T> gabarito_type *type() {
    return gabarito_glue::make(Tag<typename Unqualified<T>::Type>());
}

} // namespace
} // namespace gabarito_glue
