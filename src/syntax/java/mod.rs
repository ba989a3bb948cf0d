//! Java. `outline` serves every program. `places` and `names` are for compiling a case's `code` into
//! a student's file.

mod names;
mod outline;
mod places;

pub use names::{declared_names, types_used};
pub(super) use outline::outline;
pub use places::Places;
