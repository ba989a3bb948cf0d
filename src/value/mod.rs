//! Call values and their notation. The codec is the Rust kit's own, so the two cannot drift apart.

#[path = "../../reference/kit/notation.rs"]
mod notation;
mod session;
#[path = "../../reference/kit/value.rs"]
#[allow(clippy::module_inception)]
mod value;

pub use notation::{Expr, Statement, parse_value};
pub use session::{Answer, names_read, parse_session, pretty, write_session};
pub use value::Value;
