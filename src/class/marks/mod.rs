//! A teacher's decisions on a class, which are kept in `marks.toml` and outlive any regrade.
//!
//! `file` reads them, `owners` finds each entry's student, and `apply` puts them into a report,
//! with `lateness` for the deadlines and `staleness` for code that has changed since. `edit` writes
//! one `field` at a time into the file's text.

mod apply;
mod edit;
mod field;
mod file;
mod lateness;
mod moment;
mod owners;
mod staleness;

pub use apply::{Rubric, apply_marks, check_entries};
pub use edit::MarksEditor;
pub use field::Field;
pub use file::{Entry, Marks};
pub use lateness::is_lateness_unknown;
pub use owners::{Person, entries_in, entries_of};
pub use staleness::remember_what_was_marked;
