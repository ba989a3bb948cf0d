//! Tells a program that fails what its source alone shows. It is said once for an exercise.

use crate::engine::grade::{attempt::Attempt, ready::ReadyExercise};
use crate::model::{Case, CaseReport, Clue, CriterionReport, Verdict};
use itertools::Itertools;
use std::sync::Arc;

const MOST_WARNINGS: usize = 2;

/// Adds the warnings to the first public failure or, if only hidden cases fail, to their criterion.
pub fn add_warnings(reports: &mut [CriterionReport], attempt: &Attempt, ready: &ReadyExercise) {
    let mut first_hidden = None;
    for (index, (report, cases)) in reports.iter_mut().zip(&ready.cases).enumerate() {
        for (result, case) in report.cases.iter_mut().zip(cases) {
            if !may_be_a_bug(result, case) {
                continue;
            }
            if result.hidden {
                first_hidden.get_or_insert((index, case));
            } else if let Some(failure) = &mut result.failure {
                let failure = Arc::make_mut(failure);
                for clue in warnings_of(attempt, case) {
                    failure.drop_coincidence();
                    failure.add(clue);
                }
                return;
            }
        }
    }
    if let Some((index, case)) = first_hidden {
        reports[index].clues.extend(warnings_of(attempt, case));
    }
}

fn may_be_a_bug(result: &CaseReport, case: &Case) -> bool {
    use Verdict::{Crash, Memory, OutputLimit, Timeout, Wrong};
    let has_run = matches!(
        result.verdict,
        Wrong | Crash | Timeout | Memory | OutputLimit
    );
    has_run && !case.kind().is_rule()
}

fn warnings_of(attempt: &Attempt, case: &Case) -> impl Iterator<Item = Clue> {
    let sure = attempt.warnings(case).sure.iter().cloned();
    let distinct = sure.unique_by(|clue| format!("{:?}", clue.hint));
    distinct.take(MOST_WARNINGS)
}
