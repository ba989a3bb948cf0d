//! The result of grading: submissions, which hold exercises, which hold criteria, which hold cases.
//!
//! Its JSON form is a public contract: add fields, never change them.

use super::{failure::is_default, listing::Listing, submission_report::SubmissionReport};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const REPORT_FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    #[serde(default)]
    pub pack: PackInfo,
    /// The level of confinement: `full`, `partial`, `limits` or `off`.
    #[serde(default)]
    pub sandbox: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub download: Option<Download>,
    pub submissions: Vec<SubmissionReport>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackInfo {
    /// The pack's path as given, or `None` for the bundled pack.
    pub path: Option<String>,
    /// Whether no pack was used: none was given, and every exercise came from a folder on disk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub none: bool,
    /// A digest of all that decides each exercise's grades, by the exercise's id.
    #[serde(default)]
    pub fingerprints: BTreeMap<String, String>,
    pub seed: Option<u64>,
    /// The assignments that a term's report joins. Empty in any other report.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assignments: Vec<Assignment>,
    /// In a class, the code that everyone was given for each exercise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub given: BTreeMap<String, Vec<Listing>>,
}

/// The exercises that one run of `class` graded together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub exercises: Vec<String>,
    pub seed: Option<u64>,
}

/// The share of a class that one machine graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// The shard's number, from 1 to `count`.
    pub index: usize,
    pub count: usize,
    /// A digest of the whole class's names, the same in every shard of one run.
    pub class: String,
}

/// The course platform that a class's files were downloaded from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Download {
    /// Its ids are different in each assignment.
    Moodle,
    /// Its ids are the same all term.
    Canvas,
}

impl Report {
    /// Leaves only the verdict of each hidden case. Every format is written from the result.
    pub fn hide(&mut self) {
        self.submissions.iter_mut().for_each(SubmissionReport::hide);
    }

    /// Returns the one submission of a report of `grade`, or `None` for the report of a class.
    pub fn single(&self) -> Option<&SubmissionReport> {
        match &self.submissions[..] {
            [only] if only.path.is_some() => Some(only),
            _ => None,
        }
    }

    /// Whether all that a machine can grade was graded.
    pub fn is_complete(&self) -> bool {
        !self.submissions.iter().any(SubmissionReport::is_ungraded)
    }

    pub fn is_of_a_term(&self) -> bool {
        !self.pack.assignments.is_empty()
    }

    /// Whether any of the teacher's decisions is in it.
    pub fn has_decisions(&self) -> bool {
        self.submissions.iter().any(SubmissionReport::has_decisions)
    }
}

impl PackInfo {
    /// Returns the seed that this exercise was graded with.
    pub fn seed_of(&self, exercise: &String) -> Option<u64> {
        let mut assignments = self.assignments.iter();
        match assignments.find(|it| it.exercises.contains(exercise)) {
            Some(assignment) => assignment.seed,
            None => self.seed,
        }
    }
}
