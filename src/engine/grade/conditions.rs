//! What one criterion's points owe to the others: rules need a program that works, and a gate that
//! fails takes all.

use super::ready::ReadyExercise;
use crate::model::{CriterionReport, Failure, Note, Points, Problem, Verdict};
use std::sync::Arc;

/// Takes back the rules' points from a program that passes no case, since an empty file has no loop.
pub fn withhold_unearned_rules(reports: &mut [CriterionReport], ready: &ReadyExercise) {
    let mut has_compile_error = false;
    for ((criterion, cases), report) in ready.criteria().zip(reports.iter()) {
        let results = cases.iter().zip(&report.cases);
        for (_, result) in results.filter(|(case, _)| !case.kind().is_rule()) {
            match result.verdict {
                Verdict::Pass | Verdict::NotGraded => return,
                Verdict::Presentation if criterion.presentation > Points::ZERO => return,
                verdict => has_compile_error |= verdict == Verdict::CompileError,
            }
        }
    }
    let general = reports
        .iter()
        .filter(|it| it.count(Verdict::CompileError) > 0);
    let compile_error = general
        .filter_map(|it| it.failure.clone())
        .find(|it| it.problem != Problem::CannotCheckRule);
    for (cases, report) in ready.cases.iter().zip(reports) {
        if !cases.iter().any(|case| case.kind().is_rule()) {
            continue;
        }
        report.score = Some(Points::ZERO);
        report.failure = compile_error.clone();
        for (case, result) in cases.iter().zip(&mut report.cases) {
            let is_unearned = match result.verdict {
                Verdict::Pass => report.max > Points::ZERO,
                verdict => verdict == Verdict::NotGraded,
            };
            if case.kind().is_rule() && has_compile_error {
                result.verdict = Verdict::CompileError;
                result.failure = None;
            } else if case.kind().is_rule() && is_unearned {
                result.verdict = Verdict::Wrong;
                result.failure = Some(Arc::new(Failure::from(Problem::NothingPasses)));
            }
        }
    }
}

/// Sets every score to zero while a gate fails. Each criterion keeps a note of what it had earned.
pub fn close_gates(reports: &mut [CriterionReport]) {
    let mut gates = reports.iter().filter(|it| it.gate && it.score.is_some());
    let Some(gate) = gates.find(|it| !it.is_full()).map(|it| it.id.clone()) else {
        return;
    };
    for report in reports {
        if let Some(before) = report.score.filter(|score| *score > Points::ZERO) {
            report.score = Some(Points::ZERO);
            report.notes.push(Note::Gated {
                criterion: report.id.clone(),
                gate: gate.clone(),
                before,
            });
        }
    }
}
