//! Java. `outline` serves every program, and `heads` the message about a method that does not fit.
//! `places` and `names` are for compiling a case's `code` into a student's file. `readers` finds
//! what reads the standard input.

mod heads;
mod names;
mod outline;
mod places;
mod readers;

pub(super) use heads::heads;
pub use names::{declared_names, types_used};
pub(super) use outline::outline;
pub use places::{Places, span_of_type, start_of_bare_members};
pub use readers::readers_of_stdin;
