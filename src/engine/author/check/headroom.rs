//! Checks that the reference stays well within each limit, so that a slower right program fits too.

use crate::engine::grade::{Attempt, ReadyExercise, Trial, unless_failed};
use crate::model::{Case, Language, Limits, Mistake, Observation, Result};
use rayon::prelude::*;

/// The part of a limit that the reference may use.
const USABLE_SHARE: f64 = 0.5;
const BYTES_IN_A_MIB: f64 = 1024.0 * 1024.0;

/// Something that a run uses, and that a limit bounds.
struct Resource {
    /// The limit's key in `exercise.toml`.
    key: &'static str,
    limit: f64,
    used_by: fn(&Observation) -> f64,
}

/// The reference's run of one case.
struct Measured<'a> {
    case: &'a Case,
    seen: Observation,
}

/// Returns a mistake for each limit that the reference comes too close to.
pub fn tight_limits(ready: &ReadyExercise, reference: &Attempt) -> Result<Vec<Mistake>> {
    let cases = ready.cases.par_iter().flatten();
    let runs: Vec<Measured> = cases
        .filter(|case| case.kind().has_transcript())
        .filter_map(|case| measure(reference, case).transpose())
        .collect::<Result<_>>()?;
    let resources = resources(&ready.exercise.limits, &reference.source.language);
    Ok(resources
        .iter()
        .filter_map(|resource| too_tight(resource, &runs))
        .collect())
}

fn measure<'a>(reference: &Attempt, case: &'a Case) -> Result<Option<Measured<'a>>> {
    let seen = unless_failed(Trial::new(reference, case).observe(0))?;
    Ok(seen.map(|seen| Measured { case, seen }))
}

fn resources(limits: &Limits, language: &Language) -> [Resource; 3] {
    [
        Resource {
            key: "cpu_seconds",
            limit: limits.cpu_seconds,
            used_by: |seen| seen.cpu_seconds,
        },
        Resource {
            key: "memory_mib",
            limit: (limits.memory_mib + language.extra_memory_mib) as f64,
            used_by: |seen| seen.peak_mib as f64,
        },
        Resource {
            key: "output_mib",
            limit: limits.output_mib as f64,
            used_by: largest_output_mib,
        },
    ]
}

fn largest_output_mib(seen: &Observation) -> f64 {
    let outputs = seen.files.values().chain([&seen.stdout]);
    let largest = outputs.map(|data| data.len()).max().unwrap_or(0);
    largest as f64 / BYTES_IN_A_MIB
}

/// Returns a mistake if the run that uses the most of this resource uses over half of its limit.
fn too_tight(resource: &Resource, runs: &[Measured]) -> Option<Mistake> {
    let Resource {
        key,
        limit,
        used_by,
    } = resource;
    let worst = runs
        .iter()
        .max_by(|a, b| used_by(&a.seen).total_cmp(&used_by(&b.seen)))?;
    let used = used_by(&worst.seen);
    if used <= USABLE_SHARE * limit {
        return None;
    }
    let case = worst.case;
    let message = format!(
        "on case `{}` the reference uses {used:.2} of {key} = {limit}",
        case.id
    );
    let mistake = Mistake::new(message).help("raise it under [limits], to at least twice that");
    Some(mistake.at(&case.recipe.place))
}
