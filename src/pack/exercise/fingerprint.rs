//! Two digests of what decides an exercise's grades.
//!
//! The fingerprint goes into reports, so that those from different packs are told apart. The
//! rubric's record goes into `golden/`, so that `bless --against` can grade as the exercise stood
//! before. Users keep both, so neither the fields nor their order may change.

use crate::model::{Blob, Digest, Exercise};

/// Returns the digest that reports carry. `toml` is the text of the exercise's `exercise.toml`.
pub fn fingerprint(exercise: &Exercise, toml: &str) -> String {
    let digest = Digest::default().text(toml);
    with_other_files(digest, exercise)
        .files(&exercise.goldens)
        .data(&exercise.languages)
        .hex()
}

/// Returns the content of `golden/rubric.toml`: a comment with a digest of the other files, an
/// empty line, and `toml`. `pack_settings` is the text of `gabarito.toml`.
pub fn rubric_record(exercise: &Exercise, toml: &str, pack_settings: &str) -> Blob {
    let digest = Digest::default().text(pack_settings);
    let others = with_other_files(digest, exercise).hex();
    format!("# Written by `gabarito bless`, for --against. Other files: {others}\n\n{toml}").into()
}

/// Takes the text of `exercise.toml` back out of what `rubric_record` made.
pub fn toml_in_record(record: &str) -> Option<&str> {
    let (_comment, toml) = record.split_once("\n\n")?;
    Some(toml)
}

/// Adds the files, other than its rubric and goldens, that decide an exercise's grades: its pairs,
/// fixtures, support and judges.
fn with_other_files(mut digest: Digest, exercise: &Exercise) -> Digest {
    for recipe in exercise.recipes() {
        digest = digest
            .text(&recipe.id)
            .field(&recipe.script.stdin)
            .field(recipe.script.stdout.as_deref().unwrap_or_default())
            .files(&recipe.shared_fixtures);
    }
    digest = digest.files(&exercise.support);
    for recipe in exercise.recipes() {
        if let Some(path) = recipe.kind.judge()
            && let Some(judge) = exercise.programs.get(path)
        {
            digest = digest.field(judge);
        }
    }
    digest
}
