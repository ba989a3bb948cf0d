//! Calls to a program's functions, and the values that they take and return, in Python's notation.
//!
//! `notation` and `value` are files of the kit: the Rust helpers in `reference/kit/` that drivers
//! and judges are built with. So they and the grader read and write values with the same code.

mod names;
mod pretty;
mod session;

// The kit is formatted with the references, by `tests/reference/`.
#[rustfmt::skip]
#[path = "../../reference/kit/notation.rs"]
mod notation;
#[rustfmt::skip]
#[path = "../../reference/kit/value.rs"]
mod value;

pub use names::names_read;
pub use notation::{Expr, Statement, parse_value};
pub use pretty::pretty;
pub use session::{Answer, Session, parse_session, write_session};
pub use value::Value;
