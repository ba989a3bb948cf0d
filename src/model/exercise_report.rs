//! One student's results on one exercise, with the code that earned them.

use super::{
    criterion_report::{CaseReport, CriterionReport},
    failure::is_default,
    listing::Listing,
    marking::{Automatic, MarkedOn},
    note::Note,
    points::Points,
    problem::Problem,
    search::{Fix, Smallest},
    wording::Text,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExerciseReport {
    pub id: String,
    /// The points before any lateness, or `None` if a part has none yet.
    pub score: Option<Points>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub automatic: Automatic,
    pub max: Points,
    #[serde(default)]
    pub title: Option<Text>,
    /// What `-e` takes, where that is not the id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub selector: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub file: Option<String>,
    /// In a class, the student's folder or file on the teacher's disk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Option<String>,
    /// The files among which the teacher may choose the answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub candidates: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Note>,
    /// The result of each criterion. Students who handed in the same program share the list.
    pub criteria: Arc<Vec<CriterionReport>>,
    /// Whether `--explain` has searched for `smallest` and `fix`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub explained: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub smallest: Option<Box<Smallest>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fix: Option<Box<Fix>>,
    /// In a class, the student's code.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sources: Vec<Listing>,
    /// In a class, a digest of the student's code.
    #[serde(default, skip_serializing_if = "is_default")]
    pub digest: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marked_on: Option<MarkedOn>,
}

impl ExerciseReport {
    /// Names one of its criteria as marks and gradebooks do: `hitbox/touching`.
    pub fn name_of(&self, criterion: &CriterionReport) -> String {
        format!("{}/{}", self.id, criterion.id)
    }

    pub fn automatic_score(&self) -> Option<Points> {
        self.automatic.or(self.score)
    }

    pub fn has_no_file(&self) -> bool {
        self.criteria
            .iter()
            .filter_map(|criterion| criterion.failure.as_ref())
            .any(|failure| matches!(failure.problem, Problem::NoFile { .. }))
    }

    pub fn passes_every_case(&self) -> bool {
        self.criteria.iter().all(|it| it.failing().count() == 0)
    }

    /// Returns the first gate that fails, by its mark if it has one.
    pub fn closed_gate(&self) -> Option<&CriterionReport> {
        self.criteria.iter().find(|it| it.is_a_closed_gate())
    }

    pub(super) fn apply_marks_and_gates(&mut self) {
        let is_closed = self.closed_gate().is_some();
        // The criteria are shared between students, and are copied only if they have to change.
        let mut criteria = self.criteria.iter();
        if criteria.all(|it| it.final_score(is_closed) == it.score) {
            return;
        }
        for criterion in Arc::make_mut(&mut self.criteria) {
            let automatic = criterion.automatic_score();
            criterion.score = criterion.final_score(is_closed);
            criterion.automatic = Automatic::beside(automatic, criterion.score);
        }
    }

    /// A class's report is the teacher's, so it keeps the changes of a fix and each likeness.
    pub(super) fn hide(&mut self, is_in_a_class: bool) {
        if let Some(fix) = self.fix.as_mut().filter(|_| !is_in_a_class) {
            fix.changes.clear();
        }
        let mut cases = self.criteria.iter().flat_map(|criterion| &criterion.cases);
        if !cases.any(CaseReport::reveals_a_hidden_case) {
            return;
        }
        for criterion in Arc::make_mut(&mut self.criteria) {
            for case in criterion.cases.iter_mut().filter(|case| case.hidden) {
                case.likeness = case.answer_likeness().filter(|_| is_in_a_class);
                case.failure = None;
                case.signature = None;
            }
        }
    }
}
