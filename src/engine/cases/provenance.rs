//! A digest of the programs that a recipe's goldens came from, to tell when those have changed.
//!
//! These digests are stored in users' packs, so what goes into them never changes.

use crate::engine::run::{pack_source, pack_source_in};
use crate::language::as_first_released;
use crate::model::{Digest, Exercise, Files, Recipe, Result, Source, text};
use crate::submission::without_commands;
use std::sync::Arc;

/// Digests the reference, the recipe's generator, and the teacher's code that they run with.
pub fn current(exercise: &Exercise, reference: Option<&Source>, recipe: &Recipe) -> Result<String> {
    let generator = match &recipe.generator {
        Some(path) => Some(pack_source(exercise, path)?),
        None => None,
    };
    Ok(digest(exercise, reference, generator.as_ref()))
}

/// Whether goldens with this stored digest came from the programs as they are now.
pub fn matches_current_programs(
    stored: &str,
    exercise: &Exercise,
    reference: Option<&Source>,
    recipe: &Recipe,
) -> Result<bool> {
    Ok(stored == current(exercise, reference, recipe)?
        || stored == first_release_digest(exercise, recipe)?)
}

/// Computes the digest as the first release did. That release gathered a program's files by
/// patterns, which could bring along more than it needs, and dropped a notebook's IPython commands.
fn first_release_digest(exercise: &Exercise, recipe: &Recipe) -> Result<String> {
    let mut reference = as_first_gathered(exercise, &exercise.reference)?;
    let generator = as_first_gathered(exercise, &recipe.generator)?;
    if let Some(source) = &mut reference
        && source.is_notebook()
    {
        *source = source.with_text(&without_commands(&source.text()));
    }
    Ok(digest(exercise, reference.as_ref(), generator.as_ref()))
}

/// Gathers the program at `path`, if there is a path, by the first release's patterns.
fn as_first_gathered(exercise: &Exercise, path: &Option<String>) -> Result<Option<Source>> {
    let Some(path) = path else {
        return Ok(None);
    };
    let languages = exercise
        .languages
        .iter()
        .map(|it| Arc::new(as_first_released(it)));
    pack_source_in(exercise, path, &Vec::from_iter(languages)).map(Some)
}

fn digest(exercise: &Exercise, reference: Option<&Source>, generator: Option<&Source>) -> String {
    let mut digest = Digest::default();
    for source in reference.into_iter().chain(generator) {
        // The first file's name is left out, so that renaming it makes nothing stale.
        digest = digest.text(source.text());
        for (path, data) in &source.files {
            if *path != source.main {
                digest = digest.text(path).field(data);
            }
        }
    }
    if let Some(Source { language, .. }) = reference {
        for code in exercise
            .supplied(language)
            .into_iter()
            .chain(exercise.driver(language))
        {
            digest = digest.text(text::clean(code));
        }
    }
    digest.hex()
}

/// Digests a recipe's recorded files, to tell when those have been edited.
pub fn checksum(files: &Files) -> String {
    Digest::default().files(files).hex()
}
