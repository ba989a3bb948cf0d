//! One student's results on one criterion, and on each of its cases.

use super::{
    clue::Clue,
    failure::{Failure, is_default},
    marking::Automatic,
    note::Note,
    points::Points,
    verdict::Verdict,
    wording::Wording,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CriterionReport {
    pub id: String,
    /// The final points, or `None` if it could not be graded or is still to be marked.
    pub score: Option<Points>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub automatic: Automatic,
    pub max: Points,
    /// Whether the teacher marks it. It then has no cases.
    #[serde(default, skip_serializing_if = "is_default")]
    pub manual: bool,
    /// The points that the teacher gave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mark: Option<Points>,
    /// Whether the whole exercise scores nothing while this criterion fails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gate: bool,
    #[serde(flatten)]
    pub wording: Arc<Wording>,
    /// A failure that owes nothing to any case's input, such as a compile error.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure: Option<Arc<Failure>>,
    /// Hints from the source alone, for a program that fails only hidden cases.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clues: Vec<Clue>,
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
    /// One byte of a hidden case's signature: enough to see a class agree, and too little to give
    /// the case away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub likeness: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure: Option<Arc<Failure>>,
}

impl CriterionReport {
    pub fn is_full(&self) -> bool {
        self.score == Some(self.max) && !self.is_a_closed_gate()
    }

    pub fn is_unmarked(&self) -> bool {
        self.manual && self.mark.is_none()
    }

    pub fn automatic_score(&self) -> Option<Points> {
        self.automatic.or(self.score)
    }

    /// Returns the points that it has by its mark or its cases, whatever any gate makes of them.
    pub fn earned(&self) -> Option<Points> {
        let before_the_gate = self.notes.iter().find_map(|note| match note {
            Note::Gated { before, .. } => Some(*before),
            _ => None,
        });
        self.mark.or(before_the_gate).or(self.automatic_score())
    }

    pub(super) fn is_a_closed_gate(&self) -> bool {
        let Some(earned) = self.earned().filter(|_| self.gate) else {
            return false;
        };
        // A gate may have no points to lose.
        let goes_by_its_cases = self.max == Points::ZERO && self.mark.is_none();
        earned < self.max || (goes_by_its_cases && self.failing().count() > 0)
    }

    /// An override is a decision against the automatic score, so it stands even behind a gate.
    pub(super) fn final_score(&self, is_behind_a_closed_gate: bool) -> Option<Points> {
        let earned = self.earned()?;
        let is_overridden = self.mark.is_some() && !self.manual;
        if is_behind_a_closed_gate && !is_overridden {
            return Some(Points::ZERO);
        }
        Some(earned)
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

    /// Yields every failure that has its details.
    pub fn failures(&self) -> impl Iterator<Item = &Arc<Failure>> {
        let of_cases = self.cases.iter().flat_map(|case| &case.failure);
        self.failure.iter().chain(of_cases)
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
    /// Returns the same case with this verdict, and nothing else of its result.
    pub fn with_only(&self, verdict: Verdict) -> CaseReport {
        CaseReport {
            id: self.id.clone(),
            verdict,
            hidden: self.hidden,
            signature: None,
            likeness: None,
            failure: None,
        }
    }

    /// Returns a number that is equal for the same wrong answer, or `None` if that is not known.
    pub fn answer(&self) -> Option<u32> {
        self.signature.or(self.likeness.map(u32::from))
    }

    pub(super) fn answer_likeness(&self) -> Option<u8> {
        self.answer().map(|answer| answer as u8)
    }

    pub(super) fn reveals_a_hidden_case(&self) -> bool {
        self.hidden && (self.failure.is_some() || self.signature.is_some())
    }
}
