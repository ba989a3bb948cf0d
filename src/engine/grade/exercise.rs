//! Grades one program on every criterion of one exercise.

use super::{
    attempt::Attempt,
    clues::{add_patterns, add_warnings},
    conditions::{close_gates, withhold_unearned_rules},
    criterion::grade_criterion,
    outcome::Outcome,
    ready::ReadyExercise,
    stand_ins::regrade_with_stand_ins,
    tally::tally,
};
use crate::compare::Failed;
use crate::engine::run::Clues;
use crate::model::{Criterion, CriterionReport, Note, Result, Verdict};
use rayon::prelude::*;
use std::sync::Arc;

/// One program's results, which all the students who handed it in share.
pub struct GradedProgram {
    pub criteria: Arc<Vec<CriterionReport>>,
    pub notes: Vec<Note>,
}

/// Grades every criterion, then regrades with stand-ins those that build on a failed one.
pub fn grade_exercise(attempt: &Attempt, ready: &ReadyExercise) -> Result<GradedProgram> {
    let criteria = &ready.exercise.criteria;
    let mut reports: Vec<CriterionReport> = criteria
        .par_iter()
        .zip(&ready.cases)
        .map(|(criterion, cases)| grade_criterion(attempt, criterion, cases, &[]))
        .collect::<Result<_>>()?;

    // This goes in order: a criterion that a stand-in rescues is no failed base for later ones.
    for (index, (criterion, cases)) in ready.criteria().enumerate() {
        let bases = failed_bases(criterion, criteria, &reports);
        let report = &mut reports[index];
        if !bases.is_empty() && report.has_lost_points() && report.count(Verdict::CompileError) == 0
        {
            regrade_with_stand_ins(report, attempt, criterion, cases, &bases)?;
        }
    }
    let has_failures = reports.iter().any(|report| report.failing().count() > 0);
    if has_failures && attempt.engine.settings().clues != Clues::Off {
        add_warnings(&mut reports, attempt, ready);
        add_patterns(&mut reports, ready);
    }
    withhold_unearned_rules(&mut reports, ready);
    close_gates(&mut reports);
    Ok(GradedProgram {
        criteria: Arc::new(reports),
        notes: attempt.notes(),
    })
}

/// Returns the criteria that `criterion` builds on, and that lost points.
fn failed_bases<'a>(
    criterion: &Criterion,
    all: &'a [Criterion],
    reports: &[CriterionReport],
) -> Vec<&'a Criterion> {
    let mut bases = Vec::new();
    for (other, report) in all.iter().zip(reports) {
        if criterion.builds_on.contains(&other.id) && report.has_lost_points() {
            bases.push(other);
        }
    }
    bases
}

/// Gives every case the same failure, for when nothing can be run.
pub fn fail_every_case(ready: &ReadyExercise, failed: Failed) -> GradedProgram {
    let outcome = Outcome::from(failed);
    let mut reports = Vec::new();
    for (criterion, cases) in ready.criteria() {
        // The failure is told once for the criterion, and for none of its cases.
        let details = 0;
        let mut report = tally(
            criterion,
            cases,
            vec![outcome.clone(); cases.len()],
            details,
        );
        report.failure = outcome.failure.clone().filter(|_| !criterion.manual);
        reports.push(report);
    }
    GradedProgram {
        criteria: Arc::new(reports),
        notes: Vec::new(),
    }
}
