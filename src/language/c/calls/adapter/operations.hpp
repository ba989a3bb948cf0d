// What the adapter can do to a value of C++, as the plain functions that a `gabarito_type` holds.
#pragma GCC system_header

#include "basics.hpp"

namespace gabarito_glue {
namespace {

template <class T> T &at(void *address) {
    return *static_cast<T *>(address);
}

template <class T> T &&moved_from(void *address) {
    return static_cast<T &&>(at<T>(address));
}

template <class T> void construct(void *place) {
    ::new (Place{place}) T();
}

template <class T> void copy(void *place, void *original) {
    ::new (Place{place}) T(at<T>(original));
}

template <class T> void take(void *place, void *original) {
    ::new (Place{place}) T(moved_from<T>(original));
}

template <class T> void construct_text(void *place, const char *text, gabarito_size length) {
    ::new (Place{place}) T(text, length);
}

template <class T> const char *text_of(void *self, gabarito_size *length) {
    *length = at<T>(self).size();
    return at<T>(self).data();
}

template <class T> void push_back(void *self, void *item) {
    at<T>(self).push_back(moved_from<typename T::value_type>(item));
}

template <class T> void push(void *self, void *item) {
    at<T>(self).push(moved_from<typename T::value_type>(item));
}

template <class T> void insert(void *self, void *item) {
    at<T>(self).insert(moved_from<typename T::value_type>(item));
}

template <class T> void emplace(void *self, void *item) {
    at<T>(self).emplace(moved_from<typename T::value_type>(item));
}

template <class T> void each_item(void *self, gabarito_visitor *visit, void *context) {
    for (const typename T::value_type &item : at<T>(self)) {
        visit(context, gabarito_glue::address_of(item));
    }
}

// The standard gives a stack or a queue a protected member `c`, which holds its items.
template <class T> void each_queued(void *self, gabarito_visitor *visit, void *context) {
    each_item<typename T::container_type>(&at<T>(self).c, visit, context);
}

template <class T> void each_held(void *self, gabarito_visitor *visit, void *context) {
    if (at<T>(self).has_value()) {
        visit(context, gabarito_glue::address_of(*at<T>(self)));
    }
}

template <class T> void *pointee(void *self) {
    return (void *)at<T>(self).get();
}

template <class T> void own(void *place, void *pointer) {
    ::new (Place{place}) T(static_cast<typename T::element_type *>(pointer));
}

inline void keep_alive(const void *) {}

// A name of the session may still hold the object, so the last shared pointer must not delete it.
template <class T> void share(void *place, void *pointer) {
    ::new (Place{place}) T(static_cast<typename T::element_type *>(pointer), keep_alive);
}

} // namespace
} // namespace gabarito_glue
