//! Makes the searches for each failing program of some graded submissions, and adds what they find.

use super::{
    assessment::Patient, bench::Bench, donors::Donors, fix::find_fix, smallest::find_smallest,
};
use crate::engine::cases::{FreshCases, Reach};
use crate::engine::grade::{Attempt, Found, OwnNames, ReadyExercise, program_in};
use crate::engine::run::{Engine, Progress};
use crate::model::{ExerciseReport, Fix, Result, Smallest, SubmissionReport};
use crate::submission::Submission;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// How many new inputs are searched for a failure, and have to be passed by a fix.
const FRESH_CASES: usize = 60;
/// What one program's searches count for on the progress bar.
const STEPS: usize = 100;

/// One student's program that fails.
struct Failing {
    /// An index into the reports.
    owner: usize,
    program: Found,
    digest: u128,
}

/// What the searches found for one program.
#[derive(Clone)]
struct Findings {
    smallest: Option<Smallest>,
    fix: Option<Fix>,
}

/// `reports` are those of the `owners`, in the same order, and `read` gives what one handed in.
pub fn explain_submissions<Owner: Sync>(
    engine: &Engine,
    exercises: &[ReadyExercise],
    owners: &[Owner],
    read: impl Fn(&Owner) -> Submission + Sync,
    reports: &mut [SubmissionReport],
) -> Result<()> {
    for (index, ready) in exercises.iter().enumerate() {
        let results = Vec::from_iter(reports.iter().map(|report| &report.exercises[index]));
        let mut failing = Vec::new();
        for owner in results.iter().positions(|it| is_worth_explaining(it)) {
            if let Some(program) = program_in(read(&owners[owner]), exercises, index) {
                let digest = program.source.digest().short();
                failing.push(Failing {
                    owner,
                    program,
                    digest,
                });
            }
        }
        if failing.is_empty() {
            continue;
        }
        let findings = explain_each(engine, ready, &results, &failing)?;
        for Failing {
            owner,
            program,
            digest,
        } in failing
        {
            let result = &mut reports[owner].exercises[index];
            findings[&digest].clone().add_to(result, &program.names);
        }
    }
    Ok(())
}

/// A program that does not compile, or that could not be graded, has nothing to be run for.
fn is_worth_explaining(result: &ExerciseReport) -> bool {
    let mut failing = result.criteria.iter().flat_map(|it| it.failing());
    !result.passes_every_case() && !failing.any(|case| case.verdict.is_general())
}

/// Searches once for each distinct program, and returns the findings by its digest.
fn explain_each(
    engine: &Engine,
    ready: &ReadyExercise,
    results: &[&ExerciseReport],
    failing: &[Failing],
) -> Result<BTreeMap<u128, Findings>> {
    let distinct = Vec::from_iter(failing.iter().unique_by(|it| it.digest));
    engine.advance(Progress::Planned(distinct.len() * STEPS));
    let fresh = FreshCases::draw(engine, ready, FRESH_CASES, Reach::Careful)?;
    let donors = Donors::gather(&ready.exercise, results)?;
    let findings = distinct.par_iter().with_max_len(1).map(|failing| {
        let attempt = Attempt::remembered(engine, &ready.exercise, &failing.program.source);
        let patient = Patient::of(&attempt.source, ready, results[failing.owner]);
        let bench = Bench::new(&attempt, ready, &fresh, &patient.finished);
        let (smallest, fix) = rayon::join(
            || find_smallest(&bench, &attempt),
            || {
                find_fix(
                    &bench,
                    &patient,
                    donors.for_language(&attempt.source.language),
                )
            },
        );
        engine.advance(Progress::Done(STEPS));
        let findings = Findings {
            smallest: smallest?,
            fix: fix?,
        };
        Ok((failing.digest, findings))
    });
    findings.collect()
}

impl Findings {
    fn add_to(mut self, result: &mut ExerciseReport, names: &OwnNames) {
        if let Some(smallest) = &mut self.smallest {
            names.apply_to(&mut smallest.failure);
        }
        if let Some(fix) = &mut self.fix {
            for site in [&mut fix.site].into_iter().chain(&mut fix.second) {
                names.rename_site(site);
            }
        }
        result.explained = true;
        result.smallest = self.smallest.map(Box::new);
        result.fix = self.fix.map(Box::new);
    }
}
