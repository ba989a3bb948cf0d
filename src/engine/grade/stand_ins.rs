//! Grades a criterion again, with right versions of the functions that it builds on.
//!
//! One bug then costs only its own criterion. A base may have several stand-ins, such as one for
//! each way to deal the cards, so every combination is tried and the best result counts.

use super::{attempt::Attempt, criterion::grade_criterion};
use crate::engine::run::Progress;
use crate::model::{
    Blob, Case, Criterion, CriterionReport, Exercise, Note, Points, Result, Verdict,
};
use itertools::Itertools;
use std::cmp::Ordering;

/// Grades the criterion with each combination of stand-ins, and replaces `report` if one does
/// better. `bases` are the criteria that it builds on, and that the program failed.
pub fn regrade_with_stand_ins(
    report: &mut CriterionReport,
    attempt: &Attempt,
    criterion: &Criterion,
    cases: &[Case],
    bases: &[&Criterion],
) -> Result<()> {
    let base_ids = bases.iter().map(|base| &base.id).join(", ");
    if !attempt.capabilities().takes_stand_ins {
        report.notes.push(Note::NoStandIn {
            criterion: criterion.id.clone(),
            stand_ins: base_ids,
            language: attempt.source.language.name.clone(),
        });
        return Ok(());
    }
    let note = Note::StoodIn {
        criterion: criterion.id.clone(),
        stand_ins: base_ids,
        before: report.score.unwrap_or_default(),
    };
    let mut is_replaced = false;
    for stand_ins in combinations(bases, attempt.exercise) {
        attempt.engine.advance(Progress::Planned(cases.len()));
        let again = grade_criterion(attempt, criterion, cases, &stand_ins)?;
        let is_better = match merit(&again).cmp(&merit(report)) {
            Ordering::Greater => true,
            // Another failure at the same score is the criterion's own bug, and so the one to show.
            Ordering::Equal => !is_replaced && fails_differently(&again, report),
            Ordering::Less => false,
        };
        if is_better {
            *report = again;
            report.notes = vec![note.clone()];
            is_replaced = true;
        }
        if report.is_full() {
            break;
        }
    }
    Ok(())
}

/// Lists each way to take one stand-in from every base.
fn combinations(bases: &[&Criterion], exercise: &Exercise) -> Vec<Vec<Blob>> {
    let mut combinations = vec![Vec::new()];
    for base in bases {
        let mut longer = Vec::new();
        for stand_in in base
            .stand_ins
            .iter()
            .filter_map(|path| exercise.support.get(path))
        {
            for earlier in &combinations {
                let mut combination = earlier.clone();
                combination.push(stand_in.clone());
                longer.push(combination);
            }
        }
        combinations = longer;
    }
    combinations
}

/// How good a result is. Merits are compared field by field, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// An ungraded result beats any score: had it been graded, it might have earned full marks.
    is_not_graded: bool,
    score: Option<Points>,
    cases_passed: usize,
}

fn merit(report: &CriterionReport) -> Merit {
    Merit {
        is_not_graded: report.score.is_none(),
        score: report.score,
        cases_passed: report.count(Verdict::Pass),
    }
}

fn fails_differently(one: &CriterionReport, other: &CriterionReport) -> bool {
    let mut pairs = one.cases.iter().zip(&other.cases);
    pairs.any(|(a, b)| a.signature != b.signature)
}
