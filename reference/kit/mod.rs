//! The kit for Rust: answers call cases through an exercise's driver, and serves judges.
//!
//! gabarito adds it to a build as `crate::kit`. It needs nothing but the standard library.
#![allow(dead_code, unused_imports)]

mod calls;
mod convert;
mod expr;
mod notation;
mod parts;
mod scanner;
mod stop;
mod value;

pub use calls::{Call, serve};
pub use convert::FromValue;
pub use stop::{raise, raise_with};
pub use value::{Value, parse_value};

/// A judge's `main`: reads the question, and prints what `rule` makes of it.
pub fn judge(rule: fn(&Value) -> Value) {
    let question = std::io::read_to_string(std::io::stdin()).expect("the question is text");
    println!("{}", rule(&parse_value(&question).expect("the question is a value")));
}

/// The field of a ruling that fails a run, or all of them, with a sentence for the student.
pub fn problem(en: &str, pt: &str) -> (&'static str, Value) {
    ("problem", Value::record([("en", en.into()), ("pt", pt.into())]))
}
