//! Reads an exercise's cases from its committed goldens, and refuses goldens that are stale.
//!
//! The manifest has three fingerprints for each recipe: of the recipe as written, of the programs
//! that answered it, and of the recorded files. The goldens are current while all three hold.
//! A recipe that gives every expectation itself needs no goldens, so stale ones do it no harm.

use super::provenance;
use crate::engine::grade::ReadyExercise;
use crate::engine::run::reference_of;
use crate::generate::{self, Draws, program_seed};
use crate::model::{Case, Error, Example, Exercise, Mistake, Recipe, Result, Source, text};
use crate::pack::golden::{self, Manifest};
use std::{path::Path, sync::Arc};

/// What the goldens hold for one recipe.
enum Recorded {
    /// The recipe's cases, which are up to date.
    Current(Vec<Case>),
    /// Nothing that can be used. The text finishes the sentence "The goldens ...".
    Stale(String),
}

/// Reads the exercise's cases from its goldens, running no program. Stale goldens are a mistake
/// wherever a recipe needs them.
pub fn from_goldens(exercise: Exercise) -> Result<ReadyExercise> {
    let reference = reference_of(&exercise)?;
    let manifest = Manifest::read(&exercise.goldens)
        .map_err(|cause| stale_error(&exercise, &format!("have a damaged manifest ({cause})")))?;
    let mut cases = Vec::new();
    for recipe in exercise.recipes() {
        match read_recorded(&exercise, reference.as_ref(), &manifest, recipe)? {
            Recorded::Current(current) => cases.extend(current),
            Recorded::Stale(state) => match given_in_full(&exercise, recipe)? {
                Some(given) => cases.extend(given),
                None => return Err(stale_error(&exercise, &state)),
            },
        }
    }
    Ok(ReadyExercise::new(exercise, cases))
}

/// Reads one recipe's cases from the goldens, or says why those are stale.
fn read_recorded(
    exercise: &Exercise,
    reference: Option<&Source>,
    manifest: &Manifest,
    recipe: &Arc<Recipe>,
) -> Result<Recorded> {
    let name = golden::key(recipe);
    let Some(stored) = manifest.recipes.get(&name) else {
        return Ok(Recorded::Stale(format!("are missing for `{name}`")));
    };
    if stored.recipe != golden::fingerprint(exercise, recipe) {
        let state = format!("are stale: `{name}` or its fixtures have changed");
        return Ok(Recorded::Stale(state));
    }
    // A pack that is handed to students has goldens but no reference.
    if reference.is_some()
        && !provenance::matches_current_programs(&stored.reference, exercise, reference, recipe)?
    {
        return Ok(Recorded::Stale(
            "are stale: the reference has changed".into(),
        ));
    }
    Ok(match decode_if_intact(exercise, recipe, &stored.files) {
        Some(cases) => Recorded::Current(cases),
        None => Recorded::Stale(format!("were edited or are incomplete for `{name}`")),
    })
}

/// Reads the recipe's cases from its golden files. Returns `None` if those do not match `checksum`,
/// or cannot be decoded.
fn decode_if_intact(
    exercise: &Exercise,
    recipe: &Arc<Recipe>,
    checksum: &str,
) -> Option<Vec<Case>> {
    let mut files = golden::files_of(&exercise.goldens, recipe);
    if provenance::checksum(&files) != checksum {
        // git may have changed the line ends, on Windows.
        for data in files.values_mut() {
            *data = text::without_crlf(data);
        }
        if provenance::checksum(&files) != checksum {
            return None;
        }
    }
    let mut cases = Vec::new();
    for id in recipe.case_ids() {
        let example = golden::decode(&files, recipe, &id).ok()?;
        cases.push(case_of(exercise, recipe, id, example));
    }
    Some(cases)
}

/// Makes the cases from the recipe alone, if its author gave all that is expected. Returns `None`
/// if the recipe needs goldens.
fn given_in_full(exercise: &Exercise, recipe: &Arc<Recipe>) -> Result<Option<Vec<Case>>> {
    if recipe.needs_a_program_to_draw() {
        return Ok(None);
    }
    let mut cases = Vec::new();
    for id in recipe.case_ids() {
        let example = from_recipe_alone(exercise, recipe, &id)?;
        cases.push(case_of(exercise, recipe, id, example));
    }
    let is_complete = !cases.iter().any(Case::is_incomplete);
    Ok(is_complete.then_some(cases))
}

/// Draws the input of the case `id`, with whatever the recipe itself expects. Runs no program.
pub fn from_recipe_alone(exercise: &Exercise, recipe: &Recipe, id: &str) -> Result<Example> {
    let mut draws = Draws::seeded(exercise.seed, &exercise.id, id);
    let generator_output = None;
    Ok(generate::draw(recipe, &mut draws, generator_output)?)
}

/// Reads the cases as the committed goldens have them, stale or not. Leaves out any case that
/// neither the goldens nor its recipe give in full.
pub fn as_blessed(exercise: Exercise) -> ReadyExercise {
    let manifest = Manifest::read(&exercise.goldens).unwrap_or_default();
    let mut cases = Vec::new();
    for recipe in exercise.recipes() {
        let is_recorded = manifest.recipes.contains_key(&golden::key(recipe));
        for id in recipe.case_ids() {
            let example = if is_recorded {
                golden::decode(&exercise.goldens, recipe, &id).ok()
            } else {
                from_recipe_alone(&exercise, recipe, &id).ok()
            };
            if let Some(example) = example {
                cases.push(case_of(&exercise, recipe, id, example));
            }
        }
    }
    cases.retain(|case| !case.is_incomplete());
    ReadyExercise::new(exercise, cases)
}

fn case_of(exercise: &Exercise, recipe: &Arc<Recipe>, id: String, example: Example) -> Case {
    Case {
        seed: program_seed(exercise.seed, &exercise.id, &id),
        id,
        recipe: recipe.clone(),
        input: example.input,
        expected: example.expected,
    }
}

/// Makes the error for unusable goldens. `state` finishes the sentence "The goldens ...".
fn stale_error(exercise: &Exercise, state: &str) -> Error {
    let mut help = format!("run `{}`", bless_command(exercise));
    if has_windows_line_ends(exercise) {
        help += "; if git changed the line ends, put `* -text` in .gitattributes and check the \
                 files out again";
    }
    let message = format!("the goldens of `{}` {state}", exercise.id);
    Mistake::new(message).help(help).into()
}

pub(super) fn bless_command(exercise: &Exercise) -> String {
    let selector = text::shell_quoted(&exercise.selector);
    match pack_folder_of(exercise) {
        Some(pack) if pack != "." => {
            let pack = text::shell_quoted(&pack.to_string_lossy());
            format!("gabarito bless --pack {pack} -e {selector}")
        }
        _ => format!("gabarito bless -e {selector}"),
    }
}

/// Returns the folder of the pack, in which the exercise is `cases/ID`. Returns `None` for an
/// exercise that is bundled, or was named by its path.
fn pack_folder_of(exercise: &Exercise) -> Option<&Path> {
    let is_named_by_path = exercise.selector != exercise.id;
    if is_named_by_path {
        return None;
    }
    exercise.folder.as_ref()?.parent()?.parent()
}

fn has_windows_line_ends(exercise: &Exercise) -> bool {
    // Every recipe has the same shared fixtures.
    let fixtures = exercise
        .recipes()
        .take(1)
        .flat_map(|it| it.shared_fixtures.values());
    let mut files = exercise.goldens.values().chain(fixtures);
    files.any(|data| data.windows(2).any(|pair| pair == b"\r\n"))
}
