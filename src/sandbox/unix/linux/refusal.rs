//! The sentence for a system call that the kernel, or a container, does not allow.

use std::fmt::Display;

/// Returns what turns the error of this call into a reason, for `map_err`.
pub fn refused<E: Display>(call: &str) -> impl FnOnce(E) -> String {
    move |error| format!("the kernel refuses {call}: {error}")
}
