// Calls a function, a method or a constructor of C++ with arguments from the adapter.
#pragma GCC system_header

namespace gabarito_glue {
namespace {

// How a parameter or a result of type T travels, and how an argument is handed to it.
template <class T, bool CanBeCopied = __is_constructible(T, T &)> struct Travel {
    typedef T Value;
    typedef T &Handed;
    static const gabarito_passing passing = GABARITO_BY_VALUE;
};

template <class T> struct Travel<T, false> : Travel<T, true> {
    typedef T &&Handed;
};

template <class T> struct Parameter : Travel<T> {};

template <class T> struct Parameter<T &&> : Travel<T, false> {};

template <class T> struct Parameter<T &> : Travel<T, true> {
    static const gabarito_passing passing = GABARITO_BY_REFERENCE;
};

template <class T> struct Parameter<const T &> : Travel<const T, true> {
    static const gabarito_passing passing = GABARITO_BY_CONST_REFERENCE;
};

template <class T> typename Parameter<T>::Handed argument(void *address) {
    typedef typename Parameter<T>::Value Value;
    return static_cast<typename Parameter<T>::Handed>(*static_cast<Value *>(address));
}

template <class... Types> void add_parameters() {
    void(InOrder{0, (gabarito_add_parameter(type<typename Parameter<Types>::Value>(),
                                            Parameter<Types>::passing), 0)...});
}

template <class Piece, class Numbering, class... Types> struct Call;

template <class Piece, int... I, class... Types> struct Call<Piece, Positions<I...>, Types...> {
    typedef decltype(Piece::gabarito_call(argument<Types>(nullptr)...)) Result;

    static void discard_result(void **arguments, void *) {
        Piece::gabarito_call(argument<Types>(arguments[I])...);
    }

    template <class T> static void keep_value(void **arguments, void *result) {
        ::new (Place{result}) T(Piece::gabarito_call(argument<Types>(arguments[I])...));
    }

    template <class T> static void keep_reference(void **arguments, void *result) {
        T &referent = Piece::gabarito_call(argument<Types>(arguments[I])...);
        at<void *>(result) = gabarito_glue::address_of(referent);
    }

    static void set_invoker(Tag<void>) {
        gabarito_set_invoker(discard_result, type<void>(), GABARITO_BY_VALUE);
    }

    template <class T> static void set_invoker(Tag<T>) {
        gabarito_set_invoker(keep_value<T>, type<T>(), GABARITO_BY_VALUE);
    }

    template <class T> static void set_invoker(Tag<T &>) {
        gabarito_set_invoker(keep_reference<T>, type<T>(), GABARITO_BY_REFERENCE);
    }
};

template <class Piece, class... Types> void set_invoker() {
    typedef Call<Piece, typename Counting<sizeof...(Types)>::Type, Types...> Invoker;
    Invoker::set_invoker(Tag<typename Invoker::Result>());
}

// Each of the next three is given a null pointer, whose type has the parameters.
template <class Piece, class... Types> void set_function(void (*)(Types...)) {
    set_invoker<Piece, Types...>();
    add_parameters<Types...>();
}

template <class Piece, class Self, class... Types> void set_method(void (*)(Self &, Types...)) {
    set_invoker<Piece, Self &, Types...>();
    gabarito_set_receiver(type<Self>());
    add_parameters<Types...>();
}

template <class Self, class Numbering, class... Types> struct Construction;

template <class Self, int... I, class... Types>
struct Construction<Self, Positions<I...>, Types...> {
    static void invoke(void **arguments, void *result) {
        ::new (Place{result}) Self(argument<Types>(arguments[I])...);
    }
};

template <class Self, class... Types> void set_constructor(void (*)(Types...), Truth<false>) {
    typedef Construction<Self, typename Counting<sizeof...(Types)>::Type, Types...> Invoker;
    gabarito_set_invoker(Invoker::invoke, type<Self>(), GABARITO_BY_VALUE);
    add_parameters<Types...>();
}

// An abstract class has constructors, which cannot be called.
template <class Self, class... Types> void set_constructor(void (*)(Types...), Truth<true>) {}

} // namespace
} // namespace gabarito_glue
