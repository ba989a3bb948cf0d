//! From the verdicts of a criterion's cases to its report.

use super::{outcome::Outcome, score::score};
use crate::model::{Case, CaseReport, Criterion, CriterionReport, Failure, Problem, Verdict};
use std::sync::Arc;

const MOST_NOTES: usize = 3;

/// Makes a criterion's report from the outcome of each of its cases, in the same order. At most
/// `details` of the failures keep their explanation.
pub fn tally(
    criterion: &Criterion,
    cases: &[Case],
    mut outcomes: Vec<Outcome>,
    details: usize,
) -> CriterionReport {
    for outcome in &mut outcomes {
        // The other cases cannot speak for functions that were never tried.
        if let Some(Problem::CannotCall { .. }) = outcome.problem() {
            outcome.verdict = Verdict::NotGraded;
        }
    }
    let verdicts = outcomes.iter().map(|outcome| outcome.verdict);
    let results = Vec::from_iter(cases.iter().map(|case| case.recipe.worth).zip(verdicts));
    let notes = outcomes.iter().filter_map(|outcome| outcome.note.clone());
    CriterionReport {
        id: criterion.id.clone(),
        score: score(criterion, &results),
        max: criterion.points,
        gate: criterion.gate,
        manual: criterion.manual,
        wording: criterion.wording.clone(),
        failure: general_failure(cases, &outcomes),
        notes: notes.take(MOST_NOTES).collect(),
        cases: case_reports(cases, &outcomes, details),
        ..CriterionReport::default()
    }
}

/// Finds the gravest failure that owes nothing to any case's input. It is told once, for the
/// criterion.
fn general_failure(cases: &[Case], outcomes: &[Outcome]) -> Option<Arc<Failure>> {
    for verdict in [Verdict::NotGraded, Verdict::CompileError, Verdict::Skipped] {
        let mut pairs = cases.iter().zip(outcomes);
        if let Some((case, outcome)) = pairs.find(|(_, outcome)| outcome.verdict == verdict) {
            return match outcome.problem() {
                // An adapter's fault comes with the case's calls, and a program can bring it about.
                Some(problem @ Problem::Machine { .. }) if case.recipe.hidden => {
                    Some(Arc::new(problem.clone().into()))
                }
                _ => outcome.failure.clone(),
            };
        }
    }
    None
}

fn case_reports(cases: &[Case], outcomes: &[Outcome], details: usize) -> Vec<CaseReport> {
    let are_all_skipped = outcomes
        .iter()
        .all(|outcome| outcome.verdict == Verdict::Skipped);
    let mut reports = Vec::new();
    for (case, outcome) in cases.iter().zip(outcomes) {
        reports.push(CaseReport {
            id: case.id.clone(),
            verdict: if are_all_skipped {
                Verdict::NotGraded
            } else {
                outcome.verdict
            },
            hidden: case.recipe.hidden,
            signature: outcome.signature,
            likeness: None,
            failure: None,
        });
    }
    for index in best_to_explain(cases, outcomes).into_iter().take(details) {
        reports[index].failure = outcomes[index].failure.clone();
    }
    reports
}

/// Returns the indices of the failed cases, most useful first: public before hidden, and wrong
/// answers before misplaced spaces.
fn best_to_explain(cases: &[Case], outcomes: &[Outcome]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..outcomes.len()).collect();
    indices.retain(|&index| {
        outcomes[index].failure.is_some() && !outcomes[index].verdict.is_general()
    });
    indices.sort_by_key(|&index| {
        (
            cases[index].recipe.hidden,
            outcomes[index].verdict == Verdict::Presentation,
        )
    });
    indices
}
