//! Reads TOML one value at a time, so that one mistake does not hide the next.
//!
//! serde stops at its first error. So here the tables and lists are walked by hand, and serde reads
//! only the single values. A value that is wrong is reported to the `Document` and read as `None`,
//! and the walk goes on.

mod advice;
mod document;
mod spans;
mod tables;
mod values;

pub use advice::{did_you_mean, unknown_name};
pub use document::{Document, FromToml, TomlValue};
pub use spans::Spans;
pub(crate) use tables::tables;
pub use tables::{read_key, report_unknown_keys};
pub use values::{Placed, as_table, read_with_serde};
