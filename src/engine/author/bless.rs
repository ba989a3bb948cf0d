//! Works out an exercise's goldens from its reference. It writes nothing.

use super::{blessing::Blessing, detail::committed_if_only_less_detailed};
use crate::engine::cases::{Recorder, blame_the_reference, from_recipe_alone, provenance};
use crate::engine::grade::{ReadyExercise, Trial, evaluate};
use crate::engine::run::{Engine, Progress};
use crate::generate::Draws;
use crate::model::{Case, Error, Exercise, Files, Problem, Recipe, Result, Source};
use crate::pack::golden::{self, Fingerprints, Manifest};
use rayon::prelude::*;
use std::sync::Arc;

/// Records every case from the reference, checks that the reference passes it, and returns the new
/// goldens.
pub fn bless(engine: &Engine, exercise: Exercise) -> Result<Blessing> {
    let recorder = Recorder::fresh(engine, &exercise)?;
    let recipes: Vec<&Arc<Recipe>> = exercise.recipes().collect();
    let case_count = recipes.iter().map(|recipe| recipe.count.unwrap_or(1)).sum();
    engine.advance(Progress::Planned(case_count));

    let results: Vec<_> = recipes
        .par_iter()
        .map(|recipe| record_recipe(engine, &recorder, recipe, exercise.seed))
        .collect();
    let recorded = Error::gather(results)?;

    let reference = recorder.reference.as_ref().map(|attempt| &attempt.source);
    let committed = Manifest::read(&exercise.goldens).unwrap_or_default();
    let mut goldens = Files::new();
    let mut manifest = Manifest::default();
    for (recipe, cases) in recipes.iter().zip(&recorded) {
        if !needs_goldens(&exercise, recipe, cases) {
            continue;
        }
        let files: Files = cases.iter().flat_map(golden::encode).collect();
        let fingerprints = Fingerprints {
            recipe: golden::fingerprint(&exercise, recipe),
            reference: provenance_to_store(&exercise, reference, recipe, &committed)?,
            files: provenance::checksum(&files),
        };
        manifest.recipes.insert(golden::key(recipe), fingerprints);
        goldens.extend(files);
    }
    manifest.write(&mut goldens);

    let ready = ReadyExercise::new(exercise.clone(), recorded.concat());
    let mut blessing = Blessing::new(ready, goldens);
    if let Some(reference) = &recorder.reference
        && !blessing.is_current()
    {
        blessing.less_detailed = committed_if_only_less_detailed(&blessing.ready, reference)?;
    }
    Ok(blessing)
}

/// Records and proves each of the recipe's cases. If several fail, returns the first one's error.
fn record_recipe(
    engine: &Engine,
    recorder: &Recorder,
    recipe: &Arc<Recipe>,
    seed: u64,
) -> Result<Vec<Case>> {
    let ids = recipe.case_ids();
    let cases = ids.par_iter().map(|id| {
        let case = recorder.record(recipe, id, seed)?;
        let tests = case.clone().split();
        let proofs = tests.par_iter().map(|test| prove(recorder, test, seed));
        proofs
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<()>>()?;
        engine.advance(Progress::Done(1));
        Ok(case)
    });
    cases.collect::<Vec<_>>().into_iter().collect()
}

/// Grades the reference on its own case, as if it were a student, with another seed for its random
/// numbers.
fn prove(recorder: &Recorder, case: &Case, seed: u64) -> Result<()> {
    let Some(reference) = &recorder.reference else {
        return Ok(());
    };
    let mut reseeded = case.clone();
    reseeded.seed = !case.seed;
    let outcome = evaluate(Trial::new(reference, &reseeded))?;
    let Some(failure) = outcome.failure else {
        return Ok(());
    };
    let deed = match failure.problem {
        Problem::CannotWatch { .. } => return Ok(()),
        Problem::Differs if case.kind().is_judged() => "disagrees with the judge in",
        Problem::Differs if was_recorded(recorder, case, seed)? => {
            "answers differently when run twice on"
        }
        Problem::Differs => "disagrees with what is given in",
        _ if case.kind().is_rule() => "breaks the rule of",
        _ => "fails on",
    };
    Err(blame_the_reference(
        case,
        deed,
        outcome.verdict,
        Arc::unwrap_or_clone(failure),
    ))
}

/// Whether the reference itself gave some of what the case expects. Any draw of the recipe tells,
/// so this need not repeat the case's own.
fn was_recorded(recorder: &Recorder, case: &Case, seed: u64) -> Result<bool> {
    let mut draws = Draws::seeded(seed, "", &case.id);
    let drawn = recorder.draw(&case.recipe, &case.id, seed, &mut draws)?;
    Ok(drawn.is_incomplete())
}

/// Whether anything has to be stored for the recipe: not if it gives all of its cases by itself.
fn needs_goldens(exercise: &Exercise, recipe: &Recipe, cases: &[Case]) -> bool {
    recipe.needs_a_program_to_draw() || !cases.iter().all(|case| is_all_given(exercise, case))
}

fn is_all_given(exercise: &Exercise, case: &Case) -> bool {
    let given = from_recipe_alone(exercise, &case.recipe, &case.id);
    given.is_ok_and(|given| given.expected == case.expected)
}

/// Returns the digest of the recipe's programs, for the manifest. One that an earlier release
/// stored is kept while it holds, so that current goldens stay current.
fn provenance_to_store(
    exercise: &Exercise,
    reference: Option<&Source>,
    recipe: &Recipe,
    committed: &Manifest,
) -> Result<String> {
    if let Some(stored) = committed.recipes.get(&golden::key(recipe))
        && provenance::matches_current_programs(&stored.reference, exercise, reference, recipe)?
    {
        return Ok(stored.reference.clone());
    }
    provenance::current(exercise, reference, recipe)
}
