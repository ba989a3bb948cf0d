//! Joins the reports of several assignments into one, with a row for each student.
//!
//! `identity` says who is who from one assignment to the next, and `join` puts their results together.

mod identity;
mod join;

pub use identity::share_a_student;
pub use join::{join_term, lonely_assignments};
