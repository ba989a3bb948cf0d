//! Makes the searches for each failing program of some graded submissions, and adds what they find.

use super::{
    bench::Bench,
    fix::{Patient, find_fix},
    smallest::find_smallest,
};
use crate::engine::cases::{FreshCases, Reach};
use crate::engine::grade::{Attempt, Found, OwnNames, ReadyExercise, program_in};
use crate::engine::run::{Engine, Progress, reference_of};
use crate::model::{
    ExerciseReport, Fix, Grammar, Result, Smallest, Source, SubmissionReport, Verdict,
};
use crate::submission::Submission;
use crate::syntax::edits::Skeleton;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// How many new inputs are searched for a failure, and have to be passed by a fix.
const FRESH_CASES: usize = 60;
/// What one program's searches count for on the progress bar.
const STEPS: usize = 100;

/// What the searches found for one program.
#[derive(Clone, Default)]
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
        let failing = results
            .iter()
            .positions(|result| is_worth_explaining(result));
        let programs: Vec<(usize, Found)> = Vec::from_iter(failing)
            .into_par_iter()
            .filter_map(|owner| Some((owner, program_in(read(&owners[owner]), exercises, index)?)))
            .collect();
        let findings = explain_each(engine, ready, &results, &programs)?;
        for (owner, program) in programs {
            let findings = findings[&program.source.digest().short()].clone();
            findings.add_to(&mut reports[owner].exercises[index], &program.names);
        }
    }
    Ok(())
}

fn is_worth_explaining(result: &ExerciseReport) -> bool {
    let failing = Vec::from_iter(result.criteria.iter().flat_map(|it| it.failing()));
    result.file.is_some()
        && !failing.is_empty()
        && !failing.iter().any(|case| case.verdict.is_general())
}

/// Searches once for each distinct program, and returns the findings by its digest.
fn explain_each(
    engine: &Engine,
    ready: &ReadyExercise,
    results: &[&ExerciseReport],
    programs: &[(usize, Found)],
) -> Result<BTreeMap<u128, Findings>> {
    let distinct = Vec::from_iter(
        programs
            .iter()
            .unique_by(|(_, it)| it.source.digest().short()),
    );
    if distinct.is_empty() {
        return Ok(BTreeMap::new());
    }
    engine.advance(Progress::Planned(distinct.len() * STEPS));
    let fresh = FreshCases::draw(engine, ready, FRESH_CASES, Reach::Careful)?;
    let reference = reference_of(&ready.exercise)?;
    let grammars = distinct
        .iter()
        .filter_map(|(_, it)| it.source.language.grammar)
        .unique();
    let donors = grammars.map(|grammar| (grammar, donors_in(grammar, reference.as_ref(), results)));
    let donors = Vec::from_iter(donors);
    let findings = distinct
        .par_iter()
        .with_max_len(1)
        .map(|(owner, Found { source, .. })| {
            let own = donors
                .iter()
                .find(|(grammar, _)| Some(*grammar) == source.language.grammar);
            let attempt = Attempt::remembered(engine, &ready.exercise, source);
            let findings = explain(
                &attempt,
                results[*owner],
                ready,
                &fresh,
                own.map_or(&[], |(_, it)| it),
            )?;
            engine.advance(Progress::Done(STEPS));
            Ok((source.digest().short(), findings))
        });
    findings.collect()
}

/// Gathers the different functions of the reference and of the class's right programs.
fn donors_in(
    grammar: Grammar,
    reference: Option<&Source>,
    results: &[&ExerciseReport],
) -> Vec<Skeleton> {
    let mut donors = Vec::new();
    if let Some(reference) = reference.filter(|it| it.language.grammar == Some(grammar)) {
        donors.extend(Skeleton::all_of(grammar, &reference.text()));
    }
    let listings = results
        .iter()
        .filter(|it| it.passes_every_case())
        .flat_map(|it| &it.sources);
    for listing in listings.filter(|it| it.grammar == Some(grammar)) {
        donors.extend(Skeleton::all_of(grammar, &listing.text));
    }
    donors.into_iter().unique_by(Skeleton::identity).collect()
}

fn explain(
    attempt: &Attempt,
    result: &ExerciseReport,
    ready: &ReadyExercise,
    fresh: &FreshCases,
    donors: &[Skeleton],
) -> Result<Findings> {
    let verdicts = result
        .criteria
        .iter()
        .flat_map(|it| &it.cases)
        .map(|it| it.verdict);
    let mut patient = Patient {
        source: &attempt.source,
        failing: Vec::new(),
        passing: Vec::new(),
    };
    let mut finished = Vec::new();
    for (case, verdict) in ready.all_cases().zip(verdicts) {
        if verdict.is_failure() {
            patient.failing.push(case);
        } else {
            patient.passing.push(case);
        }
        if matches!(
            verdict,
            Verdict::Pass | Verdict::Wrong | Verdict::Presentation | Verdict::Crash
        ) {
            finished.push(case);
        }
    }
    // The cheapest case rules most candidates out.
    patient.failing.sort_by_key(|case| case.conduct().runs);
    patient.passing.sort_by_key(|case| case.conduct().runs);
    let bench = Bench::new(attempt, ready, fresh, &finished);
    let (smallest, fix) = rayon::join(
        || find_smallest(&bench, attempt),
        || find_fix(&bench, &patient, donors),
    );
    Ok(Findings {
        smallest: smallest?,
        fix: fix?,
    })
}

impl Findings {
    fn add_to(mut self, result: &mut ExerciseReport, names: &OwnNames) {
        if let Some(smallest) = &mut self.smallest {
            names.apply_to(&mut smallest.failure);
        }
        if let Some(fix) = &mut self.fix {
            names.rename_site(&mut fix.site);
            fix.second
                .iter_mut()
                .for_each(|site| names.rename_site(site));
        }
        result.explained = true;
        result.smallest = self.smallest.map(Box::new);
        result.fix = self.fix.map(Box::new);
    }
}
