//! Draws calls like those of an exercise's own cases, for an exercise that has no template.
//!
//! Only its author knows which inputs a statement allows. So whatever is true of every case is
//! taken for a rule: that a list is sorted, say, or that one argument is the length of another.

mod call;
mod habit;
mod shape;

pub use call::{CallPattern, Specimen};
