//! Reads an exercise's folder into an `Exercise`, as it is now or as it was last blessed.

use super::{
    described::describe,
    fingerprint::{fingerprint, rubric_record, toml_in_record},
    paired::criterion_of_pairs,
    reference::find_reference,
};
use crate::model::{Exercise, Files, Limits, Result, Text, text};
use crate::pack::{golden, home::Home, store::Store};
use std::sync::Arc;

/// Where an exercise is, and what it is called.
pub struct ExerciseFolder<'a> {
    pub store: Store,
    pub id: &'a str,
    /// How `-e` names it.
    pub selector: &'a str,
}

pub fn load(home: &Home, folder: &ExerciseFolder) -> Result<Exercise> {
    let toml = folder.store.join("exercise.toml").read_text()?;
    load_with(home, folder, toml.as_deref())
}

/// The exercise as it was last blessed, if that can be told: its rubric was recorded, and the other
/// files that decide its grades are still the same.
pub fn load_as_blessed(home: &Home, folder: &ExerciseFolder, now: &Exercise) -> Option<Exercise> {
    let record = text::clean(now.blessed_rubric.as_ref()?);
    let toml = toml_in_record(&record)?;
    let mut then = load_with(home, folder, Some(toml)).ok()?;
    // A record has a digest of those other files, so it comes out the same only if they are.
    if then.rubric != Some(record.into()) {
        return None;
    }
    then.rivals = now.rivals.clone();
    Some(then)
}

/// `toml` is the text to take for its `exercise.toml`.
fn load_with(home: &Home, folder: &ExerciseFolder, toml: Option<&str>) -> Result<Exercise> {
    let mut exercise = with_defaults(home, folder)?;
    match toml {
        Some(toml) => describe(&mut exercise, toml, home, &folder.store)?,
        None => exercise.criteria = vec![criterion_of_pairs(&folder.store)?],
    }
    exercise.reference = find_reference(&exercise)?;
    exercise.fingerprint = fingerprint(&exercise, toml.unwrap_or(""));
    exercise.rubric = toml.map(|toml| rubric_record(&exercise, toml, &home.settings));
    Ok(exercise)
}

/// The exercise with its folder's files, no criteria, and the default for every key.
fn with_defaults(home: &Home, folder: &ExerciseFolder) -> Result<Exercise> {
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
        languages: home.languages.languages(),
        readable: home.readable.clone(),
        support: store.join("support").files()?,
        programs: home.programs.clone(),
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
