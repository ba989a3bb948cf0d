//! Finds the cases that may themselves be wrong, since most of the class gives one other answer.

use crate::model::{CaseReport, Report, SubmissionReport, Verdict};
use std::collections::BTreeMap;

/// Fewer students than this may agree by chance.
const FEWEST_AGREEING: usize = 3;

/// The cases of one exercise that the same number of students speak against.
pub struct Doubt<'a> {
    pub dissent: Dissent<'a>,
    /// The doubted cases, each named as `criterion/case`.
    pub cases: Vec<String>,
}

/// How much of the class agrees on a wrong answer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Dissent<'a> {
    pub exercise: &'a str,
    /// How many students gave the same wrong answer.
    pub agreeing: usize,
    /// How many students' programs ran the case.
    pub total: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CasePath<'a> {
    exercise: &'a str,
    criterion: &'a str,
    case: &'a str,
}

/// One student's wrong answer. Students who gave the same answer have equal votes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Vote {
    verdict: Verdict,
    answer: u32,
}

/// What the class answered to one case.
#[derive(Default)]
struct Poll {
    /// How many students' programs ran the case.
    total: usize,
    votes: BTreeMap<Vote, usize>,
}

/// Returns the cases to which most of the class gives the same wrong answer.
pub fn doubts(report: &Report) -> Vec<Doubt<'_>> {
    let mut doubted: BTreeMap<Dissent, Vec<String>> = BTreeMap::new();
    for (path, poll) in polls(report) {
        if let Some(dissent) = poll.dissent(path.exercise) {
            let case = format!("{}/{}", path.criterion, path.case);
            doubted.entry(dissent).or_default().push(case);
        }
    }
    doubted
        .into_iter()
        .map(|(dissent, cases)| Doubt { dissent, cases })
        .collect()
}

fn polls(report: &Report) -> BTreeMap<CasePath<'_>, Poll> {
    let mut polls: BTreeMap<CasePath, Poll> = BTreeMap::new();
    let submissions = report.submissions.iter();
    for (exercise, criterion) in submissions.flat_map(SubmissionReport::criteria) {
        for case in &criterion.cases {
            let path = CasePath {
                exercise: &exercise.id,
                criterion: &criterion.id,
                case: &case.id,
            };
            polls.entry(path).or_default().count(case);
        }
    }
    polls
}

impl Poll {
    fn count(&mut self, case: &CaseReport) {
        let has_run = case.verdict != Verdict::Missing && !case.verdict.is_general();
        if !has_run {
            return;
        }
        self.total += 1;
        let has_answered = matches!(case.verdict, Verdict::Wrong | Verdict::Presentation);
        if has_answered && let Some(answer) = case.answer() {
            let vote = Vote {
                verdict: case.verdict,
                answer,
            };
            *self.votes.entry(vote).or_default() += 1;
        }
    }

    /// Returns the majority for one wrong answer, if there is one and enough students are in it.
    fn dissent<'a>(&self, exercise: &'a str) -> Option<Dissent<'a>> {
        let agreeing = *self.votes.values().max()?;
        if agreeing < FEWEST_AGREEING || 2 * agreeing <= self.total {
            return None;
        }
        Some(Dissent {
            exercise,
            agreeing,
            total: self.total,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Poll;
    use crate::model::{
        CaseReport,
        Verdict::{self, CompileError, Pass, Wrong},
    };

    /// Whether a case with these verdicts is doubted, when all its wrong answers are the same.
    fn is_doubted(verdicts: &[Verdict]) -> bool {
        let mut poll = Poll::default();
        for &verdict in verdicts {
            poll.count(&CaseReport {
                id: "a".into(),
                verdict,
                hidden: false,
                signature: Some(1),
                likeness: None,
                failure: None,
            });
        }
        poll.dissent("sum").is_some()
    }

    #[test]
    fn a_doubt_takes_three_students_and_a_majority() {
        assert!(is_doubted(&[Wrong, Wrong, Wrong, Pass, Pass]));
        assert!(!is_doubted(&[Wrong, Wrong]));
        assert!(!is_doubted(&[Wrong, Wrong, Wrong, Pass, Pass, Pass]));
    }

    #[test]
    fn a_program_that_never_ran_has_no_vote() {
        assert!(is_doubted(&[Wrong, Wrong, Wrong, Pass, Pass, CompileError]));
    }
}
