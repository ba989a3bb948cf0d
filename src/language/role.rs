//! What a source is built to do.

use crate::model::{Case, Source, file_name, folder_of};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Run from its own entry point.
    Program,
    /// Answer a case's calls, through the language's own adapter.
    Calls,
    /// Run these statements of the teacher's, in place of its `main`.
    Code(String),
    /// Be tested by the suite at this path in `support/`.
    Suite(String),
}

/// Where a build and a run find the files of `support/libraries/`. No submitted file starts with a dot.
pub const LIBRARIES: &str = ".libraries/";

/// Returns the path of a suite's file in a program: beside its main file.
pub fn place_of_suite(path: &str, source: &Source) -> String {
    format!("{}{}", folder_of(&source.main), file_name(path))
}

impl Role {
    pub fn in_case(case: &Case) -> Role {
        if let Some(suite) = case.kind().suite() {
            Role::Suite(suite.path.clone())
        } else if case.has_calls() {
            Role::Calls
        } else if case.has_code() {
            Role::Code(case.input.code.clone())
        } else {
            Role::Program
        }
    }
}
