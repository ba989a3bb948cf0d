//! Times the right solutions of an exercise, for a limit to be set from.

use crate::engine::cases::from_goldens;
use crate::engine::grade::{Attempt, Trial, program_in, unless_failed};
use crate::engine::run::Engine;
use crate::model::{Error, Exercise, Files, Result};
use crate::submission::Submission;
use rayon::prelude::*;
use std::slice;

/// Returns the most CPU seconds that any of the solutions takes on a case. One that cannot be run
/// here, or that does not end well on every case, does not count.
pub fn slowest_solution(
    engine: &Engine,
    exercise: &Exercise,
    solutions: &[&Files],
) -> Result<Option<f64>> {
    let ready = from_goldens(exercise.clone())?;
    let cases = Vec::from_iter(ready.all_cases());
    let mut slowest = Vec::new();
    for &files in solutions {
        let Some(found) = program_in(Submission::of(files.clone()), slice::from_ref(&ready), 0)
        else {
            continue;
        };
        let attempt = Attempt::fresh(engine, exercise, &found.source);
        let times = cases
            .par_iter()
            .map(|case| seconds_of(Trial::new(&attempt, case)));
        let times: Vec<Option<f64>> = times.collect::<Result<_>>()?;
        if !times.contains(&None) {
            slowest.extend(times.into_iter().flatten());
        }
    }
    Ok(slowest.into_iter().reduce(f64::max))
}

fn seconds_of(trial: Trial) -> Result<Option<f64>> {
    match unless_failed(trial.observe(0)) {
        Ok(Some(seen)) if seen.succeeded() => Ok(Some(seen.cpu_seconds)),
        Ok(_) | Err(Error::Fault(_)) => Ok(None),
        Err(error) => Err(error),
    }
}
