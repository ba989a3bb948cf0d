//! What `--explain` finds for a program that fails: an input to try, and a line to look at.
//!
//! These are part of the JSON report, so fields are added and never changed.

use super::{
    clue::Site,
    failure::{Failure, ShownInput},
    verdict::Verdict,
};
use serde::{Deserialize, Serialize};

/// The smallest input found on which the program fails. It is no hidden case's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Smallest {
    #[serde(flatten)]
    pub input: ShownInput,
    pub verdict: Verdict,
    pub failure: Failure,
}

/// One or two small changes with which the program passes every case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// The line of the first change.
    #[serde(flatten)]
    pub site: Site,
    /// The line of the second, if there is one elsewhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second: Option<Site>,
    /// How many new inputs the changed program also passed, of those that make the call that failed.
    pub fresh: usize,
    /// The changes themselves, which only the teacher is shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

/// Lines of a program, and those to put in their place. Either may be none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub line: usize,
    pub before: Vec<String>,
    pub after: Vec<String>,
}
