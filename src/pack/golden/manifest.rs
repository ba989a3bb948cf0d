//! `golden/manifest.toml`, which has the fingerprints of what each recipe's goldens were made from.
//!
//! If one of them no longer matches, the goldens are stale, and grading refuses to use them.

use crate::model::{Blob, Digest, Exercise, Files, Recipe, text, under};
use crate::pack::format::FORMAT;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MANIFEST: &str = "manifest.toml";
/// The file that keeps `exercise.toml` as it was last blessed. It lies beside the goldens, but the
/// manifest does not cover it, so it never makes them stale.
pub const RUBRIC: &str = "rubric.toml";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Manifest {
    format: u64,
    /// The fingerprints of each recipe that has goldens, under the recipe's `key`.
    #[serde(default, rename = "cases")]
    pub recipes: BTreeMap<String, Fingerprints>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Fingerprints {
    /// The fingerprint of the recipe as written, with its fixtures and seed.
    #[serde(rename = "case")]
    pub recipe: String,
    /// The fingerprint of the programs that made the goldens.
    pub reference: String,
    /// The fingerprint of the recorded files themselves.
    pub files: String,
}

impl Manifest {
    /// Reads the manifest among `goldens`, or gives an empty one if there is none. The error says
    /// why it cannot be read.
    pub fn read(goldens: &Files) -> Result<Manifest, String> {
        let Some(data) = goldens.get(MANIFEST) else {
            return Ok(Manifest::default());
        };
        let manifest: Manifest =
            toml::from_str(&text::clean(data)).map_err(|error| error.message().to_string())?;
        if manifest.format != FORMAT {
            return Err(format!("format {} needs a newer gabarito", manifest.format));
        }
        Ok(manifest)
    }

    /// Puts the manifest among `goldens` or, if there is nothing to list, removes it from them.
    pub fn write(mut self, goldens: &mut Files) {
        if self.recipes.is_empty() {
            goldens.remove(MANIFEST);
            return;
        }
        self.format = FORMAT;
        let body = toml::to_string(&self).unwrap_or_default();
        let text = format!("# Written by `gabarito bless`.\n{body}");
        goldens.insert(MANIFEST.into(), text.into());
    }
}

/// Returns a recipe's name in the manifest: `criterion/id`.
pub fn key(recipe: &Recipe) -> String {
    format!("{}/{}", recipe.criterion, recipe.id)
}

/// Hashes everything in a recipe that can change what the reference is asked. Points and tolerances
/// are not in it, so they can change without a new `bless`.
///
/// Users' packs store the result, so neither the fields nor their order may change.
pub fn fingerprint(exercise: &Exercise, recipe: &Recipe) -> String {
    let script = &recipe.script;
    let comparison = recipe.kind.comparison();
    // A value that may be absent is a list of one or none.
    let mut digest = Digest::default()
        .text(&exercise.id)
        .text(exercise.seed)
        .list(recipe.case_ids().iter())
        .field(&script.stdin)
        .list(script.args.iter())
        .text(&script.calls)
        .files(&script.fixtures)
        .files(&recipe.shared_fixtures)
        .files(&script.files)
        .list(script.stdout.iter().map(Blob::text))
        .text(&recipe.setup)
        .list(recipe.generator.iter())
        .list(recipe.keep.iter())
        .list(recipe.kind.judge().into_iter())
        .list(comparison.output_files.iter())
        .text(comparison.includes_stdout)
        .text(recipe.kind.conduct().expected_exit_code())
        .text(exercise.call_main);
    // Each only where there is some, so that older goldens stay current.
    if recipe.has_code() {
        digest = digest.text(&script.code);
    }
    if recipe.has_code() && recipe.kind.conduct().after_main {
        digest = digest.text("after_main");
    }
    if let Some(suite) = recipe.kind.suite() {
        let libraries = under(&exercise.support, "libraries/");
        digest = digest.text(&suite.path).text(&suite.text).files(&libraries);
    }
    for (path, data) in exercise.provided() {
        digest = digest.text(path).text(text::clean(&data));
    }
    digest.hex()
}
