//! How a call ends without a result.

use std::panic;

pub enum Stop {
    Raised { class: &'static str, message: String },
    Missing(String),
}

/// Ends the call as a Python exception of this class would, for instance on an `Err`.
pub fn raise(class: &'static str) -> ! {
    raise_with(class, "")
}

/// Ends the call as `raise` does, with a message for `raises Class: message` to compare.
pub fn raise_with(class: &'static str, message: impl ToString) -> ! {
    panic::resume_unwind(Box::new(Stop::Raised { class, message: message.to_string() }))
}

pub fn missing(name: &str) -> ! {
    panic::resume_unwind(Box::new(Stop::Missing(name.into())))
}
