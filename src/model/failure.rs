//! All that a student is shown of one failure: its cause, its input, and where the output differs.
//!
//! These are part of the JSON report, so fields are added and never changed.

use super::{
    blob::{Blob, Files},
    clue::{Clue, Site},
    hint::Hint,
    matching::Matching,
    problem::Problem,
    tolerance::Tolerance,
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Whether a field has its default value, and so is left out of the JSON.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub problem: Problem,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hint: Option<Hint>,
    /// The line that `hint` is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub site: Option<Site>,
    /// The hints after the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clues: Vec<Clue>,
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
    /// The line of the student's file that the message points at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub line: Option<usize>,
    /// Which run failed, where the case has several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run: Option<RunNumber>,
    /// The index of the first call that went wrong, for a second run to stop at.
    #[serde(skip)]
    pub call: Option<usize>,
}

impl Failure {
    /// Adds a hint: as the first if there is none yet, and not at all if it is there already.
    pub fn add(&mut self, clue: Clue) {
        if self.hints().any(|hint| *hint == clue.hint) {
            return;
        }
        if self.hint.is_some() {
            self.clues.push(clue);
            return;
        }
        self.hint = Some(clue.hint);
        self.site = clue.site;
    }

    /// Removes the first hint. The next one takes its place.
    pub fn withdraw_hint(&mut self) {
        self.hint = None;
        self.site = None;
        for clue in std::mem::take(&mut self.clues) {
            self.add(clue);
        }
    }

    /// Withdraws a hint that only several cases can bear out: one small number is next to another
    /// by chance.
    pub fn drop_coincidence(&mut self) {
        if matches!(self.hint, Some(Hint::OneTooHigh | Hint::OneTooLow)) {
            self.withdraw_hint();
        }
    }

    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        let later = self.clues.iter().map(|clue| &clue.hint);
        self.hint.iter().chain(later)
    }

    /// Yields the lines that the hints are about.
    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        let later = self.clues.iter().flat_map(|clue| &clue.site);
        self.site.iter().chain(later)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Failure {
            problem,
            hint: None,
            site: None,
            clues: Vec::new(),
            input: ShownInput::default(),
            differences: Vec::new(),
            printed: Blob::default(),
            message: Blob::default(),
            line: None,
            run: None,
            call: None,
        }
    }
}

/// Run `number` of `count`, from 1. In JSON it is the pair of the two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[usize; 2]", into = "[usize; 2]")]
pub struct RunNumber {
    pub number: usize,
    pub count: usize,
}

impl From<[usize; 2]> for RunNumber {
    fn from([number, count]: [usize; 2]) -> Self {
        RunNumber { number, count }
    }
}

impl From<RunNumber> for [usize; 2] {
    fn from(run: RunNumber) -> Self {
        [run.number, run.count]
    }
}

/// A case's input, cut to what is worth reading.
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
    /// The teacher's statements that ran in place of `main`.
    #[serde(skip_serializing_if = "is_default")]
    pub code: Blob,
    /// The name of a suite's test.
    #[serde(skip_serializing_if = "is_default")]
    pub test: String,
}

/// The part of a transcript that a difference is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// All that was printed.
    Stdout,
    /// The parts of stdout that the exercise's pattern picks.
    Picked,
    /// All that was printed, beside one of the outputs that a checker accepts.
    Checked,
    /// The calls with their answers, as a session.
    Calls,
    /// An argument, before and after the call that changed it.
    Argument,
    /// A file that the program wrote.
    File(String),
}

/// An expected text beside the actual one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub part: Part,
    /// Where the actual text first differs, counted from 1 in characters.
    pub line: usize,
    pub column: usize,
    pub expected: Excerpt,
    pub actual: Excerpt,
    /// What did not count, so that a diff does not mark it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tolerance: Tolerance,
    /// What of the output had to match.
    #[serde(default, skip_serializing_if = "is_default")]
    pub matching: Matching,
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
    /// How many lines are left out after the window.
    #[serde(skip_serializing_if = "is_default")]
    pub more: usize,
    /// The stretches of `text` that were typed, not printed.
    #[serde(skip_serializing_if = "is_default")]
    pub typed: Vec<Range<usize>>,
}
