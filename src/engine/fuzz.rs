//! Searches fresh inputs for one on which a program fails, and shrinks it.

use super::{
    Engine,
    candidate::Candidate,
    evaluate::Outcome,
    record::{Recorder, reference_of},
};
use crate::generate::{self, Draws};
use crate::model::{Case, Error, Exercise, Failure, Input, Recipe, Result, Source, Verdict};
use rayon::prelude::*;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// Small values meet in edge cases that wide ranges all but never hit, so some draws are kept small.
const CEILINGS: [u64; 4] = [u64::MAX, 4, u64::MAX, 12];
const BATCH: usize = 32;
const MAX_SHRINK_STEPS: usize = 600;

#[derive(Clone, Copy)]
pub struct Budget {
    pub seed: u64,
    pub count: usize,
    /// For the search, and as much again for shrinking.
    pub time: Duration,
}

pub struct Counterexample {
    pub case: Case,
    pub verdict: Verdict,
    pub failure: Arc<Failure>,
    draws: Vec<u64>,
}

pub struct Search {
    pub tried: usize,
    pub found: Option<Counterexample>,
}

pub fn can_fuzz(recipe: &Recipe) -> bool {
    recipe.is_drawn() || recipe.kind.is_judged()
}

impl Engine {
    pub fn fuzz(&self, exercise: &Exercise, source: &Source, budget: Budget) -> Result<Search> {
        let reference = reference_of(exercise)?;
        search(
            &Recorder::new(self, exercise, reference.as_ref(), false),
            &self.candidate(exercise, source, false),
            budget,
        )
    }
}

/// The case's failure, if the candidate fails it.
pub fn refute(
    candidate: &Candidate,
    case: Case,
    draws: Vec<u64>,
) -> Result<Option<Counterexample>> {
    match candidate.evaluate(&case, &[])? {
        Outcome {
            verdict: Verdict::NotGraded,
            failure: Some(failure),
            ..
        } => Err(Error::Fault(failure.problem.clone())),
        Outcome {
            verdict,
            failure: Some(failure),
            ..
        } if verdict.is_failure() => Ok(Some(Counterexample {
            case,
            verdict,
            failure,
            draws,
        })),
        _ => Ok(None),
    }
}

pub fn search(recorder: &Recorder, candidate: &Candidate, budget: Budget) -> Result<Search> {
    let exercise = candidate.exercise;
    let recipes: Vec<&Arc<Recipe>> = exercise
        .recipes()
        .filter(|recipe| can_fuzz(recipe))
        .collect();
    let attempt = |recipe: &Arc<Recipe>, id: &str, mut draws: Draws| match recorder
        .complete(recorder.draw(recipe, id, budget.seed, &mut draws)?)?
    {
        Some(case) => refute(candidate, case, draws.taken),
        None => Ok(None),
    };
    let (deadline, mut tried, mut found) = (Instant::now() + budget.time, 0, Vec::new());
    while found.is_empty()
        && tried < budget.count
        && !recipes.is_empty()
        && Instant::now() < deadline
    {
        let draw = |index: usize| {
            let (id, ceiling) = (
                format!("fuzz-{}", index + 1),
                CEILINGS[index / recipes.len() % CEILINGS.len()],
            );
            attempt(
                recipes[index % recipes.len()],
                &id,
                Draws::seeded(budget.seed, &exercise.id, &id).at_most(ceiling),
            )
        };
        let batch = (tried..budget.count.min(tried + BATCH))
            .into_par_iter()
            .filter(|_| Instant::now() < deadline);
        let outcomes = batch.map(draw).collect::<Result<Vec<_>>>()?;
        tried += outcomes.len();
        found.extend(outcomes.into_iter().flatten());
    }

    // The earliest criterion is the most basic, and of its recipes any may shrink furthest.
    let rank = |example: &Counterexample| {
        recipes
            .iter()
            .position(|recipe| Arc::ptr_eq(recipe, &example.case.recipe))
    };
    found.sort_by_key(|example| (rank(example), size(&example.case.input)));
    found.dedup_by_key(|example| rank(example));
    let criterion = found
        .first()
        .map(|example| example.case.recipe.criterion.clone());
    found.retain(|example| Some(&example.case.recipe.criterion) == criterion.as_ref());
    let deadline = Instant::now() + budget.time;
    let shrunk = |mut best: Counterexample| {
        let (recipe, id, verdict, mut steps) = (
            best.case.recipe.clone(),
            best.case.id.clone(),
            best.verdict,
            0..MAX_SHRINK_STEPS,
        );
        generate::shrink(best.draws.clone(), |draws| {
            steps.next().filter(|_| Instant::now() < deadline)?;
            let smaller = attempt(&recipe, &id, Draws::replaying(draws.into()))
                .ok()?
                .filter(|smaller| smaller.verdict == verdict)?;
            let taken = smaller.draws.clone();
            if (taken.len(), &taken) < (best.draws.len(), &best.draws) {
                best = smaller;
            }
            Some(taken)
        });
        best
    };
    let found = found
        .into_par_iter()
        .map(shrunk)
        .collect::<Vec<_>>()
        .into_iter()
        .min_by_key(|example| size(&example.case.input));
    if crate::model::interrupted() {
        Err(Error::Interrupted)
    } else {
        Ok(Search { tried, found })
    }
}

fn size(input: &Input) -> usize {
    let texts = input
        .args
        .iter()
        .chain(input.calls.iter().map(|call| &call.text))
        .map(String::len);
    texts
        .chain(
            input
                .fixtures
                .values()
                .chain([&input.stdin])
                .map(|data| data.len()),
        )
        .sum()
}
