//! Searches fresh inputs for one on which a program fails, and shrinks it.
//!
//! An input is a function of the random numbers that its recipe drew. So shrinking needs to know
//! nothing of its format: it replays the recipe with fewer and smaller numbers.

use crate::engine::cases::Recorder;
use crate::engine::grade::{Attempt, Trial, evaluate};
use crate::engine::run::Engine;
use crate::generate::{self, CEILINGS, Draws};
use crate::model::{
    Case, Error, Exercise, Failure, Recipe, Result, Source, Verdict, stop_if_interrupted,
};
use rayon::prelude::*;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

const BATCH: usize = 32;
const MOST_SHRINK_STEPS: usize = 600;

#[derive(Clone, Copy)]
pub struct Budget {
    pub seed: u64,
    /// The most inputs to try.
    pub count: usize,
    /// The time allowed for the search. Shrinking gets as much again.
    pub time: Duration,
}

pub struct Search {
    /// How many inputs were tried.
    pub tried: usize,
    pub found: Option<Counterexample>,
}

/// A case that the program fails.
pub struct Counterexample {
    pub case: Case,
    pub verdict: Verdict,
    pub failure: Arc<Failure>,
}

/// Whether the recipe can give new cases. A judged one may have a fixed input, but its runs get new
/// random numbers.
pub fn can_fuzz(recipe: &Recipe) -> bool {
    recipe.is_drawn() || recipe.kind.is_judged()
}

/// Searches for a case that `source` fails, taking no run from the cache.
pub fn fuzz(
    engine: &Engine,
    exercise: &Exercise,
    source: &Source,
    budget: Budget,
) -> Result<Search> {
    let recorder = Recorder::fresh(engine, exercise)?;
    search(&recorder, &Attempt::fresh(engine, exercise, source), budget)
}

/// Tries new inputs in batches until one fails or the budget is spent, then shrinks what it found.
pub(super) fn search<'engine>(
    recorder: &Recorder<'engine>,
    attempt: &Attempt<'engine>,
    budget: Budget,
) -> Result<Search> {
    let recipes = attempt
        .exercise
        .recipes()
        .filter(|it| can_fuzz(it))
        .collect();
    let fuzzer = Fuzzer {
        recorder,
        attempt,
        recipes,
        budget,
    };

    let deadline = Instant::now() + budget.time;
    let mut tried = 0;
    let mut leads = Vec::new();
    let can_draw = !fuzzer.recipes.is_empty();
    while can_draw && leads.is_empty() && tried < budget.count && Instant::now() < deadline {
        let batch: Vec<Option<Lead>> = (tried..budget.count.min(tried + BATCH))
            .into_par_iter()
            .filter(|_| Instant::now() < deadline)
            .map(|index| fuzzer.try_input(index))
            .collect::<Result<_>>()?;
        tried += batch.len();
        leads.extend(batch.into_iter().flatten());
    }

    let deadline = Instant::now() + budget.time;
    let shrunk: Vec<Lead> = worth_shrinking(leads)
        .into_par_iter()
        .map(|lead| fuzzer.shrink(lead, deadline))
        .collect();
    stop_if_interrupted()?;
    let found = shrunk
        .into_iter()
        .min_by_key(Lead::input_size)
        .map(|lead| lead.example);
    Ok(Search { tried, found })
}

/// Grades the program on the case, and returns a counterexample if it fails. Returns `None` if the
/// case is passed or skipped.
pub(super) fn try_case(attempt: &Attempt, case: Case) -> Result<Option<Counterexample>> {
    let outcome = evaluate(Trial::new(attempt, &case))?;
    let Some(failure) = outcome.failure else {
        return Ok(None);
    };
    match outcome.verdict {
        Verdict::NotGraded => Err(Error::Fault(failure.problem.clone())),
        Verdict::Skipped => Ok(None),
        verdict => Ok(Some(Counterexample {
            case,
            verdict,
            failure,
        })),
    }
}

struct Fuzzer<'a, 'engine> {
    recorder: &'a Recorder<'engine>,
    attempt: &'a Attempt<'engine>,
    recipes: Vec<&'a Arc<Recipe>>,
    budget: Budget,
}

/// A counterexample, with what it takes to draw it again.
struct Lead {
    example: Counterexample,
    /// The index of its recipe in `Fuzzer::recipes`.
    recipe_index: usize,
    numbers_drawn: Vec<u64>,
}

impl Fuzzer<'_, '_> {
    /// Tries the search's input number `index`. The recipes take turns, and each round of them has
    /// the next ceiling.
    fn try_input(&self, index: usize) -> Result<Option<Lead>> {
        let round = index / self.recipes.len();
        let id = format!("fuzz-{}", index + 1);
        let draws = Draws::seeded(self.budget.seed, &self.attempt.exercise.id, &id)
            .at_most(CEILINGS[round % CEILINGS.len()]);
        self.try_draws(index % self.recipes.len(), &id, draws)
    }

    fn try_draws(&self, recipe_index: usize, id: &str, mut draws: Draws) -> Result<Option<Lead>> {
        let drawn =
            self.recorder
                .draw(self.recipes[recipe_index], id, self.budget.seed, &mut draws)?;
        let Some(case) = self.recorder.complete(drawn)? else {
            return Ok(None);
        };
        let example = try_case(self.attempt, case)?;
        Ok(example.map(|example| Lead {
            example,
            recipe_index,
            numbers_drawn: draws.taken,
        }))
    }

    /// Finds the simplest draw that still fails with the same verdict.
    fn shrink(&self, mut best: Lead, deadline: Instant) -> Lead {
        let mut steps = 0;
        generate::shrink(best.numbers_drawn.clone(), |numbers| {
            steps += 1;
            if steps > MOST_SHRINK_STEPS || Instant::now() >= deadline {
                return None;
            }
            let lead = self.replay(&best, numbers)?;
            let numbers_drawn = lead.numbers_drawn.clone();
            if lead.is_simpler_than(&best) {
                best = lead;
            }
            Some(numbers_drawn)
        });
        best
    }

    /// Draws the lead's recipe from these numbers. Returns the new lead if it has the same verdict.
    fn replay(&self, lead: &Lead, numbers: &[u64]) -> Option<Lead> {
        let draws = Draws::replaying(numbers.into());
        match self.try_draws(lead.recipe_index, &lead.example.case.id, draws) {
            Ok(Some(other)) if other.example.verdict == lead.example.verdict => Some(other),
            _ => None,
        }
    }
}

impl Lead {
    /// Returns the size of the input, in bytes.
    fn input_size(&self) -> usize {
        self.example.case.input.size()
    }

    /// Whether this lead drew fewer numbers than the other, or as many but smaller ones.
    fn is_simpler_than(&self, other: &Lead) -> bool {
        let own = &self.numbers_drawn;
        let others = &other.numbers_drawn;
        own.len() < others.len() || (own.len() == others.len() && own < others)
    }
}

/// Keeps the leads of the earliest criterion, which is the most basic. Any of its recipes may
/// shrink furthest, so the smallest lead of each is kept.
fn worth_shrinking(mut leads: Vec<Lead>) -> Vec<Lead> {
    leads.sort_by_key(|lead| (lead.recipe_index, lead.input_size()));
    leads.dedup_by_key(|lead| lead.recipe_index);
    if let Some(first) = leads.first() {
        let criterion = first.example.case.recipe.criterion.clone();
        leads.retain(|lead| lead.example.case.recipe.criterion == criterion);
    }
    leads
}
