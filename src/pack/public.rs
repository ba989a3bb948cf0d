//! An exercise's folder without its hidden cases or samples, for students to read.
//!
//! A file is left out unless it is known to be needed, so that nothing leaks by being forgotten.

use super::{
    golden::{self, Manifest},
    pairs::is_pair_file,
};
use crate::model::{Criterion, Exercise, Files, Mistake, Result, folder_of, prefixed, text};
use itertools::Itertools;
use toml::{Table, Value};

const STATEMENTS: [&str; 2] = ["statement.md", "statement.pt.md"];
/// The folders whose files every case or every student gets.
const OPEN_FOLDERS: [&str; 4] = [
    "fixtures/",
    "support/libraries/",
    "support/provided/",
    "support/starters/",
];

pub struct PublicExercise {
    /// The files that students get, by their paths in the exercise's folder.
    pub files: Files,
    /// The ids of the criteria that are gone, since every case of theirs is hidden.
    pub left_out: Vec<String>,
}

/// Whether a public copy keeps the stand-ins, each of which is part of a solution.
#[derive(Clone, Copy, PartialEq)]
pub enum StandIns {
    Kept,
    LeftOut,
}

/// Picks what students may see out of `all_files`, which is everything in the exercise's folder.
/// Fails if every case is hidden.
pub fn public(
    exercise: &Exercise,
    all_files: &Files,
    stand_ins: StandIns,
) -> Result<PublicExercise> {
    let criteria = exercise.criteria.iter();
    let hidden_criteria: Vec<&Criterion> = criteria.filter(|it| is_all_hidden(it)).collect();
    if !hidden_criteria.is_empty() && exercise.recipes().all(|recipe| recipe.hidden) {
        let mistake = Mistake::new(format!("every case of `{}` is hidden", exercise.id))
            .help("a public package needs a public case");
        return Err(mistake.into());
    }
    let left_out: Vec<String> = hidden_criteria.iter().map(|it| it.id.clone()).collect();

    let mut files = Files::new();
    // Without an `exercise.toml`, the folder and its subfolders hold the pairs.
    let folders = all_files.keys().map(|path| folder_of(path).to_string());
    let mut pair_folders = Vec::from_iter(folders.dedup());
    if let Some(mut rubric) = rubric_in(all_files) {
        remove_secrets(&mut rubric, &left_out);
        if stand_ins == StandIns::LeftOut {
            remove_stand_ins(&mut rubric);
        }
        pair_folders = pair_folders_of(&rubric);
        // The file is written anew, so that no comment about a hidden case survives either.
        files.insert("exercise.toml".into(), rubric.to_string().into());
    }
    let support = needed_support(exercise, stand_ins);
    for (path, data) in all_files {
        if is_pair_in(&pair_folders, path) || is_needed(path, &support) {
            files.insert(path.clone(), data.clone());
        }
    }
    files.retain(|path, _| !is_a_hidden_suite(path, exercise));
    files.extend(prefixed(public_goldens(exercise), "golden/"));
    Ok(PublicExercise { files, left_out })
}

/// Lists the files of `support/` that public cases use, beyond its folders for students.
fn needed_support(exercise: &Exercise, stand_ins: StandIns) -> Vec<String> {
    let mut paths = Vec::new();
    for language in exercise.languages.iter() {
        paths.push(language.file_named("supplied"));
        paths.extend(language.calls.as_ref().map(|calls| calls.driver.clone()));
    }
    for recipe in exercise.recipes().filter(|recipe| !recipe.hidden) {
        paths.extend(recipe.kind.suite().map(|suite| suite.path.clone()));
    }
    for criterion in &exercise.criteria {
        if stand_ins == StandIns::Kept && !is_all_hidden(criterion) {
            paths.extend(criterion.stand_ins.iter().cloned());
        }
    }
    paths
}

/// Whether this is a suite's file, and every case that runs it is hidden.
fn is_a_hidden_suite(path: &str, exercise: &Exercise) -> bool {
    let mut users = Vec::from_iter(exercise.recipes());
    users.retain(|recipe| {
        let suite = recipe.kind.suite();
        suite.is_some_and(|suite| path == format!("support/{}", suite.path))
    });
    !users.is_empty() && users.iter().all(|recipe| recipe.hidden)
}

fn is_all_hidden(criterion: &Criterion) -> bool {
    !criterion.manual && criterion.recipes.iter().all(|recipe| recipe.hidden)
}

fn rubric_in(files: &Files) -> Option<Table> {
    text::clean(files.get("exercise.toml")?).parse().ok()
}

fn remove_secrets(rubric: &mut Table, left_out: &[String]) {
    // Equivalent mutants quote lines of the reference.
    rubric.remove("equivalent_mutant");
    let Some(Value::Array(criteria)) = rubric.get_mut("criterion") else {
        return;
    };
    criteria.retain(|criterion| !criterion.get("id").is_some_and(|id| is_in(left_out, id)));
    for criterion in criteria {
        if let Some(Value::Array(bases)) = criterion.get_mut("builds_on") {
            bases.retain(|base| !is_in(left_out, base));
        }
        if let Some(Value::Array(cases)) = criterion.get_mut("case") {
            cases.retain(|case| case.get("hidden") != Some(&Value::Boolean(true)));
        }
    }
}

fn remove_stand_ins(rubric: &mut Table) {
    let Some(Value::Array(criteria)) = rubric.get_mut("criterion") else {
        return;
    };
    for criterion in criteria.iter_mut().filter_map(Value::as_table_mut) {
        criterion.remove("stand_ins");
        criterion.remove("builds_on");
    }
}

fn is_in(ids: &[String], value: &Value) -> bool {
    ids.iter().any(|id| value.as_str() == Some(id))
}

/// Returns the `pairs` key of each case that has one.
fn pair_folders_of(rubric: &Table) -> Vec<String> {
    let mut folders = Vec::new();
    for criterion in items_of(rubric.get("criterion")) {
        for case in items_of(criterion.get("case")) {
            if let Some(Value::String(folder)) = case.get("pairs") {
                folders.push(folder.clone());
            }
        }
    }
    folders
}

fn items_of(list: Option<&Value>) -> &[Value] {
    match list {
        Some(Value::Array(items)) => items,
        _ => &[],
    }
}

/// Whether `path` is half of a pair, directly in one of the folders. The folders are as their
/// author wrote them: `tests`, `./tests/` or `.`.
fn is_pair_in(folders: &[String], path: &str) -> bool {
    let own_folder = folder_of(path).trim_end_matches('/');
    let mut plain_folders = folders.iter().map(|it| it.trim_matches(['.', '/']));
    is_pair_file(path) && plain_folders.any(|folder| folder == own_folder)
}

/// Whether students need this file to read the exercise, or to run its public cases.
fn is_needed(path: &str, support: &[String]) -> bool {
    let in_support = path.strip_prefix("support/");
    STATEMENTS.contains(&path)
        || OPEN_FOLDERS.iter().any(|folder| path.starts_with(folder))
        || support.iter().any(|needed| in_support == Some(needed))
}

/// Returns the goldens of the cases that are not hidden, with a manifest of only those.
fn public_goldens(exercise: &Exercise) -> Files {
    let mut goldens = Files::new();
    let mut keys = Vec::new();
    for recipe in exercise.recipes().filter(|recipe| !recipe.hidden) {
        goldens.extend(golden::files_of(&exercise.goldens, recipe));
        keys.push(golden::key(recipe));
    }
    let mut manifest = Manifest::read(&exercise.goldens).unwrap_or_default();
    manifest.recipes.retain(|key, _| keys.contains(key));
    manifest.write(&mut goldens);
    goldens
}

#[cfg(test)]
mod tests {
    use super::is_pair_in;

    #[test]
    fn only_the_pairs_of_the_named_folder_itself_are_public() {
        let folders = ["./open/".to_string()];
        assert!(is_pair_in(&folders, "open/1.in"));
        assert!(is_pair_in(&folders, "open/1.ANS"));
        for other in ["open/notes.txt", "open/secret/1.in", "1.in"] {
            assert!(!is_pair_in(&folders, other), "{other}");
        }
    }
}
