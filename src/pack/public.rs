//! An exercise's folder without its hidden cases or samples, for students to read.

use super::golden::{self, Manifest};
use crate::model::{Criterion, Exercise, Files, Mistake, Result, extension, folder_of, text};
use toml::Value;

/// `files` are all of the exercise's. Returns those that are safe, and the criteria that had to go.
pub fn public(exercise: &Exercise, files: &Files) -> Result<(Files, Vec<String>)> {
    let is_true = |table: &Value, key: &str| table.get(key).and_then(Value::as_bool) == Some(true);
    let text_of =
        |table: &Value, key: &str| table.get(key).and_then(Value::as_str).map(String::from);
    let is_hidden = |criterion: &&Criterion| criterion.recipes.iter().all(|recipe| recipe.hidden);
    let dropped: Vec<String> = exercise
        .criteria
        .iter()
        .filter(is_hidden)
        .map(|criterion| criterion.id.clone())
        .collect();
    if dropped.len() == exercise.criteria.len() {
        return Err(
            Mistake::new(format!("every case of `{}` is hidden", exercise.id))
                .help("a public package needs a public case")
                .into(),
        );
    }
    let (mut kept, mut pair_folders) = (Files::new(), Vec::new());
    match files
        .get("exercise.toml")
        .map(|data| text::clean(data).parse::<toml::Table>())
    {
        // It is written anew, so that no comment about a hidden case survives either.
        Some(Ok(mut table)) => {
            table.remove("equivalent_mutant");
            if let Some(criteria) = table.get_mut("criterion").and_then(Value::as_array_mut) {
                criteria.retain(|criterion| {
                    text_of(criterion, "id").is_none_or(|id| !dropped.contains(&id))
                });
                for criterion in criteria {
                    if let Some(bases) =
                        criterion.get_mut("builds_on").and_then(Value::as_array_mut)
                    {
                        bases.retain(|base| dropped.iter().all(|id| base.as_str() != Some(id)));
                    }
                    if let Some(cases) = criterion.get_mut("case").and_then(Value::as_array_mut) {
                        cases.retain(|case| !is_true(case, "hidden"));
                        pair_folders.extend(cases.iter().filter_map(|case| text_of(case, "pairs")));
                    }
                }
            }
            kept.insert("exercise.toml".into(), table.to_string().into());
        }
        _ => pair_folders.push(".".into()),
    }
    let is_pair = |name: &str| {
        let is_in = |folder: &String| {
            folder.trim_start_matches("./").trim_matches(['.', '/'])
                == folder_of(name).trim_end_matches('/')
        };
        ["in", "out", "ans", "sol"].contains(&extension(name).as_str())
            && pair_folders.iter().any(is_in)
    };
    let stand_ins = |criterion: &Criterion| {
        criterion
            .stand_ins
            .iter()
            .map(|path| format!("support/{path}"))
            .collect::<Vec<_>>()
    };
    let unused: Vec<String> = exercise
        .criteria
        .iter()
        .filter(is_hidden)
        .flat_map(stand_ins)
        .collect();
    let is_needed = |name: &String| {
        is_pair(name)
            || ["statement.", "fixtures/", "support/"]
                .iter()
                .any(|start| name.starts_with(start))
                && !unused.contains(name)
    };
    kept.extend(
        files
            .iter()
            .filter(|(name, _)| is_needed(name))
            .map(|(name, data)| (name.clone(), data.clone())),
    );

    let (mut manifest, shown) = (
        Manifest::read(&exercise.goldens).unwrap_or_default(),
        || exercise.recipes().filter(|recipe| !recipe.hidden),
    );
    manifest
        .cases
        .retain(|key, _| shown().any(|recipe| golden::key(recipe) == *key));
    let mut goldens: Files = shown()
        .flat_map(|recipe| golden::files_of(&exercise.goldens, recipe))
        .collect();
    manifest.write(&mut goldens);
    kept.extend(
        goldens
            .into_iter()
            .map(|(name, data)| (format!("golden/{name}"), data)),
    );
    Ok((kept, dropped))
}
