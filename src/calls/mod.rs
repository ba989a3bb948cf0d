//! Call values and their notation. The codec is the Rust kit's own, so the two cannot drift apart.

mod session;

// The kit is formatted with the references, by `tests/reference/`.
#[rustfmt::skip]
#[path = "../../reference/kit/notation.rs"]
mod notation;
#[rustfmt::skip]
#[path = "../../reference/kit/value.rs"]
mod value;

pub use notation::{Expr, Statement, parse_value};
pub use session::{Answer, names_read, parse_session, pretty, write_session};
pub use value::Value;
