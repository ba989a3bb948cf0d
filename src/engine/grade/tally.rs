//! From the verdicts of a criterion's cases to its points.

use super::outcome::Outcome;
use crate::model::{
    Case, CaseReport, Criterion, CriterionReport, Failure, Points, Problem, Scoring, Verdict,
};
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
    let verdicts: Vec<Verdict> = outcomes.iter().map(|outcome| outcome.verdict).collect();
    let notes = outcomes.iter().filter_map(|outcome| outcome.note.clone());
    CriterionReport {
        id: criterion.id.clone(),
        score: score(criterion, &verdicts),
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

/// Computes the points earned. Returns `None` if any case could not be graded, or if every one was
/// skipped.
fn score(criterion: &Criterion, verdicts: &[Verdict]) -> Option<Points> {
    let mut credits = Vec::new();
    for verdict in verdicts {
        match verdict {
            Verdict::NotGraded => return None,
            Verdict::Skipped => {}
            Verdict::Pass => credits.push(Points::ONE),
            Verdict::Presentation => credits.push(criterion.presentation),
            _ => credits.push(Points::ZERO),
        }
    }
    let worst = *credits.iter().min()?;
    Some(match criterion.scoring {
        Scoring::All => criterion.points.share(worst, Points::ONE),
        Scoring::Share => {
            let possible = Points::whole(credits.len());
            criterion.points.share(credits.into_iter().sum(), possible)
        }
    })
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

#[cfg(test)]
mod tests {
    use super::score;
    use crate::model::{Criterion, Points, Scoring, Verdict};
    use Verdict::{NotGraded, Pass, Presentation, Skipped, Wrong};

    fn out_of_four(scoring: Scoring, verdicts: &[Verdict]) -> Option<f64> {
        let criterion = Criterion {
            id: "sum".into(),
            points: Points::whole(4),
            wording: Default::default(),
            gate: false,
            manual: false,
            scoring,
            presentation: "0.5".parse().unwrap(),
            builds_on: Vec::new(),
            stand_ins: Vec::new(),
            recipes: Vec::new(),
        };
        score(&criterion, verdicts).map(Points::float)
    }

    #[test]
    fn a_share_counts_each_case_and_all_counts_the_worst() {
        assert_eq!(
            out_of_four(Scoring::Share, &[Pass, Presentation]),
            Some(3.0)
        );
        assert_eq!(out_of_four(Scoring::All, &[Pass, Presentation]), Some(2.0));
        assert_eq!(
            out_of_four(Scoring::Share, &[Pass, Wrong, Skipped]),
            Some(2.0)
        );
    }

    #[test]
    fn what_could_not_be_graded_is_never_a_zero() {
        assert_eq!(out_of_four(Scoring::All, &[Wrong, NotGraded]), None);
        assert_eq!(out_of_four(Scoring::Share, &[Skipped, Skipped]), None);
    }
}
