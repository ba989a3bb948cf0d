//! The result of grading: submissions, which hold exercises, which hold criteria, which hold cases.
//!
//! Its JSON form is a public contract: add fields, never change them.

use super::{
    failure::{Failure, is_default},
    note::Note,
    points::Points,
    problem::Problem,
    text::fold,
    verdict::Verdict,
    wording::{Text, Wording},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

pub const REPORT_FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    #[serde(default)]
    pub pack: PackInfo,
    /// The level of confinement: `full`, `partial`, `limits` or `off`.
    #[serde(default)]
    pub sandbox: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shard: Option<Shard>,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SubmissionReport {
    pub name: String,
    /// The course platform's number for this student.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<String>,
    /// The points earned, or `None` if any part could not be graded.
    pub score: Option<Points>,
    pub max: Points,
    /// The path that `grade` was given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Note>,
    pub exercises: Vec<ExerciseReport>,
    /// Exercises of the pack that were not counted, for want of a file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub absent: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExerciseReport {
    pub id: String,
    /// The points earned, or `None` if any part could not be graded.
    pub score: Option<Points>,
    pub max: Points,
    #[serde(default)]
    pub title: Option<Text>,
    /// What `-e` takes, where that is not the id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub selector: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Note>,
    /// The result of each criterion. Students who handed in the same program share the list.
    pub criteria: Arc<Vec<CriterionReport>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CriterionReport {
    pub id: String,
    /// The points earned, or `None` if any part could not be graded.
    pub score: Option<Points>,
    pub max: Points,
    /// Whether the whole exercise scores nothing while this criterion fails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gate: bool,
    #[serde(flatten)]
    pub wording: Arc<Wording>,
    /// A failure that owes nothing to any case's input, such as a compile error.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure: Option<Arc<Failure>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Note>,
    pub cases: Vec<CaseReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseReport {
    pub id: String,
    pub verdict: Verdict,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// A number that is equal for programs that fail this case in the same way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub signature: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure: Option<Arc<Failure>>,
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

    /// Whether everyone has a score.
    pub fn is_complete(&self) -> bool {
        self.submissions
            .iter()
            .all(|submission| submission.score.is_some())
    }
}

impl SubmissionReport {
    /// Returns the key that a class is sorted by: the name without case or accents, then the name
    /// as written, then the id.
    pub fn order(name: &str, id: &Option<String>) -> impl Ord + use<> {
        (fold(name), name.to_string(), id.clone())
    }

    /// Leaves only the verdict of each hidden case.
    pub fn hide(&mut self) {
        self.exercises.iter_mut().for_each(ExerciseReport::hide);
    }

    /// Works out every total from the criteria. No other code sums scores.
    pub fn add_up(&mut self) {
        for exercise in &mut self.exercises {
            // A sum of options is `None` if any of them is.
            exercise.score = exercise.criteria.iter().map(|it| it.score).sum();
            exercise.max = exercise.criteria.iter().map(|it| it.max).sum();
        }
        self.score = self.exercises.iter().map(|it| it.score).sum();
        self.max = self.exercises.iter().map(|it| it.max).sum();
    }

    /// Yields each criterion, with the exercise that it is in.
    pub fn criteria(&self) -> impl Iterator<Item = (&ExerciseReport, &CriterionReport)> {
        self.exercises.iter().flat_map(|exercise| {
            exercise
                .criteria
                .iter()
                .map(move |criterion| (exercise, criterion))
        })
    }

    /// Returns the problem that left the submission without a score, if one did.
    pub fn obstacle(&self) -> Option<&Problem> {
        let failure = self
            .criteria()
            .filter(|(_, criterion)| criterion.score.is_none())
            .find_map(|(_, criterion)| criterion.failure.as_ref())?;
        Some(&failure.problem)
    }
}

impl ExerciseReport {
    fn hide(&mut self) {
        // The criteria are shared between students, and are copied only if they have to change.
        let mut cases = self.criteria.iter().flat_map(|criterion| &criterion.cases);
        if !cases.any(CaseReport::reveals_a_hidden_case) {
            return;
        }
        for criterion in Arc::make_mut(&mut self.criteria) {
            for case in criterion.cases.iter_mut().filter(|case| case.hidden) {
                case.failure = None;
                case.signature = None;
            }
        }
    }
}

impl CriterionReport {
    pub fn is_full(&self) -> bool {
        // A gate may have no points to lose.
        let is_a_failed_gate = self.gate && self.max == Points::ZERO && self.failing().count() > 0;
        self.score == Some(self.max) && !is_a_failed_gate
    }

    /// Whether the criterion was graded, and fell short of its points.
    pub fn has_lost_points(&self) -> bool {
        self.score.is_some_and(|score| score < self.max)
    }

    pub fn failing(&self) -> impl Iterator<Item = &CaseReport> {
        self.cases.iter().filter(|case| case.verdict.is_failure())
    }

    /// Returns the failing case to show first. One that has an explanation goes before one that has
    /// none, and then a wrong answer before a misplaced space.
    pub fn first_failing(&self) -> Option<&CaseReport> {
        self.failing().min_by_key(|case| {
            (
                case.failure.is_none(),
                case.verdict == Verdict::Presentation,
            )
        })
    }

    /// Returns the failure that best explains the points lost.
    pub fn cause(&self) -> Option<&Arc<Failure>> {
        let case = self.first_failing()?;
        case.failure.as_ref().or(self.failure.as_ref())
    }

    /// Counts the cases that have this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases
            .iter()
            .filter(|case| case.verdict == verdict)
            .count()
    }

    /// Counts the cases that bear on the score: all but the skipped ones.
    pub fn counted(&self) -> usize {
        self.cases.len() - self.count(Verdict::Skipped)
    }
}

impl CaseReport {
    fn reveals_a_hidden_case(&self) -> bool {
        self.hidden && (self.failure.is_some() || self.signature.is_some())
    }
}
