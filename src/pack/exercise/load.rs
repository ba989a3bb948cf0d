//! Reads an exercise's folder into an `Exercise`, as it is now or as it was last blessed.

use super::{
    described::apply_exercise_toml,
    fingerprint::{fingerprint, rubric_record, toml_in_record},
    paired::criterion_of_pairs,
    reference::find_reference,
};
use crate::model::{Exercise, Files, Limits, Result, Text, text};
use crate::pack::{golden, shared::PackShared, store::Store};
use std::sync::Arc;

/// Where an exercise is, and what it is called.
pub struct ExerciseFolder<'a> {
    pub store: Store,
    pub id: &'a str,
    /// What `-e` takes to name the exercise.
    pub selector: &'a str,
}

pub fn load(shared: &PackShared, folder: &ExerciseFolder) -> Result<Exercise> {
    let toml = folder.store.join("exercise.toml").read_text()?;
    load_with_toml(shared, folder, toml.as_deref())
}

/// Loads the exercise as it was last blessed. Returns `None` unless its rubric was recorded, and
/// the other files that decide its grades are still the same.
pub fn load_as_blessed(
    shared: &PackShared,
    folder: &ExerciseFolder,
    current: &Exercise,
) -> Option<Exercise> {
    let record = text::clean(current.blessed_rubric.as_ref()?);
    let toml = toml_in_record(&record)?;
    let mut blessed = load_with_toml(shared, folder, Some(toml)).ok()?;
    // A record has a digest of those other files, so it matches only if they are unchanged.
    if blessed.rubric != Some(record.into()) {
        return None;
    }
    blessed.rivals = current.rivals.clone();
    Some(blessed)
}

/// Loads the exercise with `toml` as the text of its `exercise.toml`. With `None`, the folder is
/// read as one that has only pairs.
fn load_with_toml(
    shared: &PackShared,
    folder: &ExerciseFolder,
    toml: Option<&str>,
) -> Result<Exercise> {
    let mut exercise = with_defaults(shared, folder)?;
    match toml {
        Some(toml) => apply_exercise_toml(&mut exercise, toml, shared, &folder.store)?,
        None => exercise.criteria = vec![criterion_of_pairs(&folder.store)?],
    }
    exercise.reference = find_reference(&exercise)?;
    exercise.fingerprint = fingerprint(&exercise, toml.unwrap_or(""));
    exercise.rubric = toml.map(|toml| rubric_record(&exercise, toml, &shared.settings_text));
    Ok(exercise)
}

/// Makes an exercise with its folder's files, no criteria, and the default for every key.
fn with_defaults(shared: &PackShared, folder: &ExerciseFolder) -> Result<Exercise> {
    let store = &folder.store;
    let mut goldens = read_goldens(store)?;
    let blessed_rubric = goldens.remove(golden::RUBRIC);
    Ok(Exercise {
        id: folder.id.into(),
        selector: folder.selector.into(),
        title: Text::Same(folder.id.into()),
        statement: read_statement(store)?,
        file_names: vec![folder.id.into()],
        rivals: Arc::default(),
        limits: Limits::DEFAULT,
        seed: 0,
        free_sleep: false,
        call_main: false,
        criteria: Vec::new(),
        languages: shared.languages.languages(),
        readable: shared.readable.clone(),
        support: store.join("support").files()?,
        programs: shared.programs.clone(),
        reference: None,
        equivalent_mutants: Vec::new(),
        folder: store.on_disk().cloned(),
        goldens,
        rubric: None,
        blessed_rubric: blessed_rubric.map(|data| text::clean(&data).into()),
        fingerprint: String::new(),
    })
}

fn read_goldens(folder: &Store) -> Result<Files> {
    let _lock = folder.on_disk().and_then(|path| golden::hold(path));
    folder.join("golden").files()
}

fn read_statement(folder: &Store) -> Result<Option<Text>> {
    let en = folder.join("statement.md").read_text()?;
    let pt = folder.join("statement.pt.md").read_text()?;
    if en.is_none() && pt.is_none() {
        return Ok(None);
    }
    Ok(Some(Text::Each { en, pt }))
}
