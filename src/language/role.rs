//! What a source is built to do.

use crate::model::Case;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Run from its own entry point.
    Program,
    /// Answer a case's calls, through the language's own adapter.
    Calls,
    /// Run these statements of the teacher's, in place of its `main`.
    Code(String),
}

impl Role {
    pub fn in_case(case: &Case) -> Role {
        if case.has_calls() {
            Role::Calls
        } else if case.has_code() {
            Role::Code(case.input.code.clone())
        } else {
            Role::Program
        }
    }
}
