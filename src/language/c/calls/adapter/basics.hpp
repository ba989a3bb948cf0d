// The little of <type_traits>, <utility> and <new> that the glue needs.
#pragma GCC system_header

namespace gabarito_glue {

// Raw memory, for `new (Place{address}) T`.
struct Place {
    void *address;
};

// Of the overloads that are well formed, the one that takes the highest rank is chosen.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

template <bool> struct Truth {};
template <class T> struct Tag {};

template <bool> struct Require {};
template <> struct Require<true> {
    typedef void Met;
};

template <class T> struct Unqualified {
    typedef T Type;
};
template <class T> struct Unqualified<const T> : Unqualified<T> {};
template <class T> struct Unqualified<volatile T> : Unqualified<T> {};
template <class T> struct Unqualified<const volatile T> : Unqualified<T> {};

// Counting<3>::Type is Positions<0, 1, 2>.
template <int... I> struct Positions {};
template <int N, int... I> struct Counting : Counting<N - 1, N - 1, I...> {};
template <int... I> struct Counting<0, I...> {
    typedef Positions<I...> Type;
};

// An expression of this type, for `decltype` only.
template <class T> T &&some();

template <class T> void *address_of(T &object) {
    return (void *)__builtin_addressof(object);
}

// Takes the results of a pack of calls, which are made in order.
typedef int InOrder[];

} // namespace gabarito_glue

inline void *operator new(gabarito_size, gabarito_glue::Place place) {
    return place.address;
}

inline void operator delete(void *, gabarito_glue::Place) {}
