//! Measures the strength of the cases: which small changes to the reference keep full marks?
//!
//! Such a change is a mutant. A case kills it by failing it. For each that survives, a case that
//! would kill it is searched for, so that the author can add it.

use super::fuzz::{Budget, search, try_case};
use crate::engine::cases::{Recorder, with_input};
use crate::engine::grade::{Attempt, ReadyExercise};
use crate::engine::run::{Engine, Progress};
use crate::generate::{self, Draws, Mutant};
use crate::model::{Case, Result, Verdict};
use rayon::prelude::*;
use std::time::{Duration, Instant};

/// The budget of the search for each survivor's killer.
const KILLER_BUDGET: Budget = Budget {
    seed: 0,
    count: 400,
    time: Duration::from_secs(5),
};

/// What became of an exercise's mutants.
#[derive(Default)]
pub struct Mutation {
    pub killed: usize,
    /// How many mutants survive that the author has marked as no different from the reference.
    pub equivalent: usize,
    pub survivors: Vec<Survivor>,
    /// The lines marked as equivalent that no surviving mutant has.
    pub needless_marks: Vec<String>,
}

pub struct Survivor {
    pub mutant: Mutant,
    pub killer: Option<Killer>,
}

/// A case that tells a mutant from the reference.
pub enum Killer {
    /// A case that one of the exercise's own templates drew.
    Drawn(Case),
    /// An existing case with other numbers, which the statement may not allow.
    Nudged(Case),
}

impl Killer {
    pub fn case(&self) -> &Case {
        match self {
            Killer::Drawn(case) | Killer::Nudged(case) => case,
        }
    }
}

/// Grades each mutant of the reference, and searches for a case to kill each one that survives.
pub fn mutate(engine: &Engine, ready: &ReadyExercise) -> Result<Mutation> {
    let exercise = &*ready.exercise;
    let recorder = Recorder::fresh(engine, exercise)?;
    let Some(reference) = &recorder.reference else {
        return Ok(Mutation::default());
    };
    // The cheapest cases come first, since one failure is enough.
    let mut cases: Vec<&Case> = ready.all_cases().collect();
    cases.sort_by_key(|case| case.conduct().runs);

    let mutants = generate::mutants(&reference.source);
    engine.advance(Progress::Planned(mutants.len()));
    let failures = mutants.par_iter().with_max_len(1).map(|mutant| {
        let failure = first_failure(
            &Attempt::remembered(engine, exercise, &mutant.source),
            &cases,
        );
        engine.advance(Progress::Done(1));
        failure
    });
    let failures: Vec<Option<Verdict>> = failures.collect::<Result<_>>()?;

    let marks = exercise
        .equivalent_mutants
        .iter()
        .map(|mark| mark.line.trim().to_string());
    let marks: Vec<String> = marks.collect();
    let mut mutation = Mutation {
        needless_marks: marks.clone(),
        ..Mutation::default()
    };
    for (mutant, failure) in mutants.into_iter().zip(failures) {
        match failure {
            // A mutant that does not compile says nothing of the cases.
            Some(Verdict::CompileError) => {}
            Some(_) => mutation.killed += 1,
            None if marks.contains(&mutant.after) => {
                mutation.equivalent += 1;
                mutation.needless_marks.retain(|line| *line != mutant.after);
            }
            None => {
                let attempt = Attempt::fresh(engine, exercise, &mutant.source);
                let killer = find_killer(&recorder, &attempt, &cases)?;
                mutation.survivors.push(Survivor { mutant, killer });
            }
        }
    }
    Ok(mutation)
}

fn first_failure(mutant: &Attempt, cases: &[&Case]) -> Result<Option<Verdict>> {
    for &case in cases {
        if let Some(example) = try_case(mutant, case.clone())? {
            return Ok(Some(example.verdict));
        }
    }
    Ok(None)
}

fn find_killer<'engine>(
    recorder: &Recorder<'engine>,
    mutant: &Attempt<'engine>,
    cases: &[&Case],
) -> Result<Option<Killer>> {
    if let Some(example) = search(recorder, mutant, KILLER_BUDGET)?.found {
        return Ok(Some(Killer::Drawn(example.case)));
    }
    // Other numbers in the existing cases reach what no template of the exercise can draw.
    let mut cases = cases.to_vec();
    cases.retain(|case| !case.kind().is_judged());
    if cases.is_empty() {
        return Ok(None);
    }
    let deadline = Instant::now() + KILLER_BUDGET.time;
    let found = (0..KILLER_BUDGET.count)
        .into_par_iter()
        .filter(|_| Instant::now() < deadline)
        .filter_map(|index| nudged(recorder, cases[index % cases.len()], index as u64))
        .find_map_first(|case| try_case(mutant, case).transpose());
    Ok(found
        .transpose()?
        .map(|example| Killer::Nudged(example.case)))
}

/// Returns the case with other numbers in its input, and the reference's answer to them. Returns
/// `None` if it has no numbers, the reference fails on them, or `keep` turns them down.
fn nudged(recorder: &Recorder, case: &Case, seed: u64) -> Option<Case> {
    let input = generate::nudged(&case.input, &mut Draws::seeded(seed, "", ""))?;
    recorder.complete(with_input(case, input)).unwrap_or(None)
}
