//! Chooses between the goldens and new draws.

use super::{goldens::from_goldens, recorder::Recorder};
use crate::engine::grade::{Attempt, ReadyExercise};
use crate::engine::run::{Engine, reference_of};
use crate::generate::program_seed;
use crate::model::{Error, Exercise, Result};
use rayon::prelude::*;

/// Reads each exercise's cases from its goldens, and draws them anew if `--seed` is given.
///
/// Stale goldens are a mistake even under `--seed`, since the cases that are not drawn need them.
pub fn prepare(engine: &Engine, exercises: Vec<Exercise>) -> Result<Vec<ReadyExercise>> {
    let ready = Error::gather(exercises.into_iter().map(from_goldens))?;
    let Some(seed) = engine.settings().seed else {
        return Ok(ready);
    };
    let redrawn: Vec<_> = ready
        .into_par_iter()
        .map(|it| redraw(engine, it, seed))
        .collect();
    Error::gather(redrawn)
}

/// Records the drawn cases again from `seed`. The other cases only get a new seed for the program.
fn redraw(engine: &Engine, mut ready: ReadyExercise, seed: u64) -> Result<ReadyExercise> {
    let exercise = ready.exercise.clone();
    let source = reference_of(&exercise)?;
    let reference = source.map(|source| Attempt::remembered(engine, &exercise, &source));
    let recorder = Recorder::new(engine, &exercise, reference);
    let cases = ready.cases.par_iter_mut().flatten();
    let results: Vec<Result<()>> = cases
        .map(|case| {
            case.seed = program_seed(seed, &exercise.id, &case.id);
            if case.recipe.is_drawn() {
                *case = recorder.record(&case.recipe, &case.id, seed)?;
            }
            Ok(())
        })
        .collect();
    // Every result is collected first, so as to report the first case's error, not the quickest's.
    results.into_iter().collect::<Result<()>>()?;
    Ok(ready)
}
