//! Runs one changed program until a case stops it, and says how far it got.

use super::{
    bench::{BATCH, Bench, try_on},
    candidates::Candidate,
    changes::with_file,
};
use crate::engine::grade::{Outcome, ReadyExercise};
use crate::model::{Case, ExerciseReport, Result, Source, Verdict};
use itertools::Itertools;
use rayon::prelude::*;
use std::ptr;

/// What a build counts for in a budget, in runs.
const COST_OF_A_BUILD: usize = 6;

/// A graded program that fails.
pub struct Patient<'a> {
    pub source: &'a Source,
    pub failing: Vec<&'a Case>,
    pub passing: Vec<&'a Case>,
    /// The cases, failed or passed, on which it kept within its limits.
    pub finished: Vec<&'a Case>,
}

impl<'a> Patient<'a> {
    pub fn of(source: &'a Source, ready: &'a ReadyExercise, result: &ExerciseReport) -> Self {
        use Verdict::{Crash, Pass, Presentation, Wrong};
        let mut patient = Patient {
            source,
            failing: Vec::new(),
            passing: Vec::new(),
            finished: Vec::new(),
        };
        let results = result.criteria.iter().flat_map(|it| &it.cases);
        // The cheapest cases come first, since one run rules most candidates out.
        let graded = ready.all_cases().zip(results);
        for (case, result) in graded.sorted_by_key(|(case, _)| case.conduct().runs) {
            if result.verdict.is_failure() {
                patient.failing.push(case);
            } else {
                patient.passing.push(case);
            }
            if matches!(result.verdict, Pass | Wrong | Presentation | Crash) {
                patient.finished.push(case);
            }
        }
        patient
    }
}

/// A program, and the case that stops it.
pub struct Stumble<'a> {
    pub candidate: Candidate,
    pub case: &'a Case,
    pub outcome: Outcome,
    /// How many of the patient's failing cases it had passed by then.
    pub mended: usize,
    /// Whether the patient passes that case.
    pub does_harm: bool,
}

pub enum Reached<'a> {
    /// It passes every case that it was run on.
    Through(Candidate),
    /// It got further than the program that it was made from.
    Further(Stumble<'a>),
    /// It got no further.
    Nowhere,
}

pub struct Assessment<'a> {
    pub reached: Reached<'a>,
    /// In runs.
    pub cost: usize,
}

/// Runs a candidate on the case that stopped the program `before` it, and then on all the others.
pub fn assess<'a>(
    bench: &Bench<'a, '_>,
    patient: &Patient<'a>,
    candidate: &Candidate,
    before: &Stumble<'a>,
) -> Result<Assessment<'a>> {
    let attempt = bench.attempt(&with_file(patient.source, &candidate.file, &candidate.text));
    let is_compiled = !patient.source.language.build.is_empty();
    let mut cost = if is_compiled { COST_OF_A_BUILD } else { 0 };
    let mut cases = [&patient.passing[..], &patient.failing[..]].concat();
    cases.retain(|case| !ptr::eq(*case, before.case));
    cases.insert(0, before.case);

    let mut mended = 0;
    for case in cases {
        let tried = try_on(&attempt, case)?;
        cost += tried.cost;
        let was_passed = patient.passing.iter().any(|it| ptr::eq(*it, case));
        if !tried.has_failed() {
            mended += usize::from(!was_passed);
            continue;
        }
        let is_as_before =
            ptr::eq(case, before.case) && !now_answers(&before.outcome, &tried.outcome);
        let reached = if is_as_before {
            Reached::Nowhere
        } else {
            Reached::Further(Stumble {
                candidate: candidate.clone(),
                case,
                outcome: tried.outcome,
                mended,
                does_harm: was_passed,
            })
        };
        return Ok(Assessment { reached, cost });
    }
    let reached = Reached::Through(candidate.clone());
    Ok(Assessment { reached, cost })
}

/// Whether a program that gave no answer now gives one, though a wrong one.
fn now_answers(before: &Outcome, after: &Outcome) -> bool {
    match before.verdict {
        Verdict::Missing => matches!(after.verdict, Verdict::Wrong | Verdict::Crash),
        Verdict::Crash | Verdict::Timeout => after.verdict == Verdict::Wrong,
        _ => false,
    }
}

/// Runs a candidate that passes the exercise's own cases on the fresh ones.
pub fn verify<'a>(
    bench: &Bench<'a, '_>,
    patient: &Patient,
    candidate: Candidate,
) -> Result<Assessment<'a>> {
    let attempt = bench.attempt(&with_file(patient.source, &candidate.file, &candidate.text));
    let mut cost = 0;
    for batch in bench.fresh.cases.chunks(BATCH) {
        let tries = batch.par_iter().map(|fresh| try_on(&attempt, &fresh.case));
        for (fresh, tried) in batch.iter().zip(tries.collect::<Result<Vec<_>>>()?) {
            cost += tried.cost;
            if tried.has_failed() {
                let reached = Reached::Further(Stumble {
                    candidate,
                    case: &fresh.case,
                    outcome: tried.outcome,
                    mended: patient.failing.len(),
                    does_harm: false,
                });
                return Ok(Assessment { reached, cost });
            }
        }
    }
    let reached = Reached::Through(candidate);
    Ok(Assessment { reached, cost })
}
