// What the adapter needs C++ for: catching exceptions, and printing to a stream.
#include <cxxabi.h>

#include <new>
#include <sstream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <typeinfo>

#include "hooks.h"

namespace {

// Returns the class of the exception being handled, without its namespace or template arguments.
std::string own_class() {
    const char *mangled = abi::__cxa_current_exception_type()->name();
    const char *demangled = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    std::string name = demangled ? demangled : mangled;
    name = name.substr(0, name.find('<'));
    std::size_t last_colon = name.rfind(':');
    return last_colon == std::string::npos ? name : name.substr(last_colon + 1);
}

template <class Class>
void add_if(const std::exception &error, std::initializer_list<const char *> names) {
    if (dynamic_cast<const Class *>(&error)) {
        for (const char *name : names) {
            gabarito_add_raised_class(name);
        }
    }
}

// Adds the standard classes of an exception, each with the names that it has in Python.
void add_standard_classes(const std::exception &error) {
    add_if<std::invalid_argument>(error, {"invalid_argument", "ValueError"});
    add_if<std::domain_error>(error, {"domain_error", "ValueError", "ZeroDivisionError"});
    add_if<std::out_of_range>(error, {"out_of_range", "IndexError", "KeyError", "LookupError"});
    add_if<std::length_error>(error, {"length_error"});
    add_if<std::logic_error>(error, {"logic_error"});
    add_if<std::overflow_error>(error, {"overflow_error", "OverflowError", "ArithmeticError"});
    add_if<std::underflow_error>(error, {"underflow_error", "ArithmeticError"});
    add_if<std::range_error>(error, {"range_error"});
    add_if<std::system_error>(error, {"system_error", "OSError", "IOError"});
    add_if<std::runtime_error>(error, {"runtime_error", "RuntimeError"});
    gabarito_add_raised_class("exception");
}

// Reports the exception being handled.
void report_exception() {
    gabarito_add_raised_class(own_class().c_str());
    try {
        throw;
    } catch (const std::exception &error) {
        add_standard_classes(error);
        gabarito_reply_raised(error.what());
    } catch (const char *text) {
        gabarito_reply_raised(text);
    } catch (const std::string &text) {
        gabarito_reply_raised(text.c_str());
    } catch (...) {
        gabarito_reply_raised("");
    }
}

} // namespace

void gabarito_guard(void (*step)(void)) {
    try {
        step();
    } catch (const std::bad_alloc &) {
        // Running out of memory ends the run, so that no `raises` can take it for an answer.
        throw;
    } catch (...) {
        report_exception();
    }
}

const char *gabarito_printed(void (*print)(void *stream, void *self), void *self) {
    std::ostringstream stream;
    print(static_cast<std::ostream *>(&stream), self);
    return (new std::string(stream.str()))->c_str();
}
