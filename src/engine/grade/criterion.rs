//! Grades one program on the cases of one criterion.

use super::{
    attempt::Attempt,
    clues::{drop_coincidences, look_again_at_some},
    evaluate::evaluate,
    outcome::Outcome,
    tally::tally,
    trial::Trial,
};
use crate::compare::Failed;
use crate::engine::run::Progress;
use crate::model::{Blob, Case, Criterion, CriterionReport, Problem, Result, Scoring, Verdict};
use rayon::prelude::*;

/// If this many first cases of an all-or-nothing criterion all time out, the rest are skipped.
const TIMEOUTS_BEFORE_GIVING_UP: usize = 3;

/// Evaluates the cases and tallies their points. `stand_ins` replace the program's own functions.
pub fn grade_criterion(
    attempt: &Attempt,
    criterion: &Criterion,
    cases: &[Case],
    stand_ins: &[Blob],
) -> Result<CriterionReport> {
    let opening_count = match criterion.scoring {
        Scoring::All => cases.len().min(TIMEOUTS_BEFORE_GIVING_UP),
        Scoring::Share => 0,
    };
    let (opening, rest) = cases.split_at(opening_count);
    let mut outcomes = evaluate_each(attempt, opening, stand_ins)?;
    if !opening.is_empty() && outcomes.iter().all(|it| it.verdict == Verdict::Timeout) {
        let skipped = Failed::new(Verdict::Skipped, Problem::AfterTimeouts);
        outcomes.resize(cases.len(), skipped.into());
        attempt.engine.advance(Progress::Done(rest.len()));
    } else {
        outcomes.extend(evaluate_each(attempt, rest, stand_ins)?);
    }
    drop_coincidences(cases, &mut outcomes);
    let details = attempt.engine.settings().details;
    let mut report = tally(criterion, cases, outcomes, details);
    look_again_at_some(&mut report, attempt, cases, stand_ins);
    Ok(report)
}

fn evaluate_each(attempt: &Attempt, cases: &[Case], stand_ins: &[Blob]) -> Result<Vec<Outcome>> {
    let outcomes = cases.par_iter().map(|case| {
        let outcome = evaluate(Trial {
            attempt,
            case,
            stand_ins,
        })?;
        attempt.engine.advance(Progress::Done(1));
        Ok(outcome)
    });
    outcomes.collect()
}
