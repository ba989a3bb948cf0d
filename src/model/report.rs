//! The result of grading. Its JSON form is a public contract: add fields, never change them.

use super::{Blob, Files, Hint, Note, Points, Problem, Text, Tolerance, Wording};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::Range, sync::Arc};

pub const REPORT_FORMAT: u32 = 1;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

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
    /// Its path as given, or nothing for the bundled pack.
    pub path: Option<String>,
    /// Whether only folders of their own were graded, which belong to no pack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub none: bool,
    /// For each exercise, a digest of all that decides its grades.
    #[serde(default)]
    pub fingerprints: BTreeMap<String, String>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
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
    /// Shared by students who handed in the same program.
    pub criteria: Arc<Vec<CriterionReport>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CriterionReport {
    pub id: String,
    pub score: Option<Points>,
    pub max: Points,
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
    /// Equal for programs that fail this case in the same way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub signature: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure: Option<Arc<Failure>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Wrong,
    Presentation,
    Crash,
    Timeout,
    Memory,
    OutputLimit,
    CompileError,
    Missing,
    Skipped,
    NotGraded,
}

impl Verdict {
    /// Whether it owes nothing to the case's input, so that its cause may be shown for a hidden case.
    pub fn is_general(self) -> bool {
        matches!(
            self,
            Verdict::CompileError | Verdict::NotGraded | Verdict::Skipped
        )
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Pass | Verdict::Skipped)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub problem: Problem,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hint: Option<Hint>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub input: ShownInput,
    #[serde(default, skip_serializing_if = "is_default")]
    pub differences: Vec<Difference>,
    /// What the program printed, where no difference shows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub printed: Blob,
    /// The traceback, compiler message or other stderr.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Blob,
    #[serde(default, skip_serializing_if = "is_default")]
    pub line: Option<usize>,
    /// Which run failed, and of how many.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run: Option<(usize, usize)>,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Failure {
            problem,
            hint: None,
            input: ShownInput::default(),
            differences: Vec::new(),
            printed: Blob::default(),
            message: Blob::default(),
            line: None,
            run: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ShownInput {
    #[serde(skip_serializing_if = "is_default")]
    pub stdin: Blob,
    #[serde(skip_serializing_if = "is_default")]
    pub args: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub fixtures: Files,
    /// The session up to the failure, where no difference shows it.
    #[serde(skip_serializing_if = "is_default")]
    pub calls: Blob,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Stdout,
    /// The parts of stdout that the exercise's pattern picks.
    Picked,
    Calls,
    /// An argument, before and after the call that changed it.
    Argument,
    File(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub part: Part,
    /// Where the actual text first differs, counted from 1 in characters.
    pub line: usize,
    pub column: usize,
    pub expected: Excerpt,
    pub actual: Excerpt,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tolerance: Tolerance,
}

/// A bounded window on a text, around its first difference.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Excerpt {
    pub text: Blob,
    pub first_line: usize,
    /// The byte of `text` at which the difference starts.
    pub at: usize,
    /// Whether the window starts in the middle of a line.
    #[serde(skip_serializing_if = "is_default")]
    pub clipped: bool,
    /// Lines left out after the window.
    #[serde(skip_serializing_if = "is_default")]
    pub more: usize,
    /// The stretches of `text` that were typed, not printed.
    #[serde(skip_serializing_if = "is_default")]
    pub typed: Vec<Range<usize>>,
}

impl Report {
    /// Leaves only the verdict of each hidden case. Every format is written from the result.
    pub fn hide(&mut self) {
        self.submissions.iter_mut().for_each(SubmissionReport::hide);
    }

    /// The student, if this is a report of `grade` and not of a class.
    pub fn single(&self) -> Option<&SubmissionReport> {
        self.submissions
            .first()
            .filter(|only| self.submissions.len() == 1 && only.path.is_some())
    }

    pub fn is_complete(&self) -> bool {
        self.submissions
            .iter()
            .all(|submission| submission.score.is_some())
    }
}

impl SubmissionReport {
    /// The order of a class: by name, whatever the accents.
    pub fn order(name: &str, id: &Option<String>) -> (String, String, Option<String>) {
        (super::text::fold(name), name.into(), id.clone())
    }

    pub fn hide(&mut self) {
        let shows =
            |case: &CaseReport| case.hidden && (case.failure.is_some() || case.signature.is_some());
        for exercise in &mut self.exercises {
            if exercise
                .criteria
                .iter()
                .flat_map(|criterion| &criterion.cases)
                .any(shows)
            {
                let criteria = Arc::make_mut(&mut exercise.criteria);
                for case in criteria
                    .iter_mut()
                    .flat_map(|c| &mut c.cases)
                    .filter(|case| case.hidden)
                {
                    (case.failure, case.signature) = (None, None);
                }
            }
        }
    }

    pub fn criteria(&self) -> impl Iterator<Item = (&ExerciseReport, &CriterionReport)> {
        self.exercises
            .iter()
            .flat_map(|exercise| exercise.criteria.iter().map(move |c| (exercise, c)))
    }

    /// Why there is no score.
    pub fn obstacle(&self) -> Option<&Problem> {
        let ungraded = self
            .criteria()
            .filter(|(_, criterion)| criterion.score.is_none());
        ungraded
            .filter_map(|(_, criterion)| criterion.failure.as_deref())
            .map(|f| &f.problem)
            .next()
    }
}

impl CriterionReport {
    pub fn is_full(&self) -> bool {
        self.score == Some(self.max)
    }

    pub fn failing(&self) -> impl Iterator<Item = &CaseReport> {
        self.cases.iter().filter(|case| case.verdict.is_failure())
    }

    /// The failure to show first: one that can be explained, and a wrong answer before a misplaced space.
    pub fn first_failing(&self) -> Option<&CaseReport> {
        self.failing().min_by_key(|case| {
            (
                case.failure.is_none(),
                case.verdict == Verdict::Presentation,
            )
        })
    }

    /// The failure that best explains the points lost.
    pub fn cause(&self) -> Option<&Arc<Failure>> {
        self.first_failing()?
            .failure
            .as_ref()
            .or(self.failure.as_ref())
    }

    /// Cases passed, and cases that were not skipped.
    pub fn tally(&self) -> (usize, usize) {
        let count = |verdict: Verdict| {
            self.cases
                .iter()
                .filter(|case| case.verdict == verdict)
                .count()
        };
        (
            count(Verdict::Pass),
            self.cases.len() - count(Verdict::Skipped),
        )
    }
}
