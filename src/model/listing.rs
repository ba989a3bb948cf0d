//! One of a student's source files, as it is kept in a class's report for people to read.

use super::{failure::is_default, language::Grammar};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// Its path in the submission.
    pub file: String,
    /// Its text. That of a notebook is the code of its cells.
    pub text: Arc<str>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grammar: Option<Grammar>,
    /// The line at which each code cell of a notebook starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cells: Vec<usize>,
    /// How many lines are left out at its end, for their size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub more: usize,
}

impl Listing {
    /// Returns the line of this number, counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }
}
