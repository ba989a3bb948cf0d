//! The sources of a pack's own programs: its references, judges and generators.
//!
//! They are found under `reference/` just as a student's program is found in a submission.

use crate::model::{Exercise, Files, Language, Mistake, Result, Source, stop_if_interrupted};
use crate::submission::{Finder, Purpose, Submission};
use std::sync::{Arc, Mutex, PoisonError};

/// The programs of the pack last used, kept indexed and parsed, since its exercises share them.
static LAST_PACK: Mutex<Option<IndexedPrograms>> = Mutex::new(None);

struct IndexedPrograms {
    programs: Arc<Files>,
    finder: Arc<Finder>,
}

/// Returns the source of the exercise's reference, or `None` if it has no reference.
pub fn reference_of(exercise: &Exercise) -> Result<Option<Source>> {
    match &exercise.reference {
        Some(path) => pack_source(exercise, path).map(Some),
        None => Ok(None),
    }
}

/// Gathers the program that starts at this path in `reference/`, with the files that it needs.
pub fn pack_source(exercise: &Exercise, path: &str) -> Result<Source> {
    pack_source_in(exercise, path, &exercise.languages)
}

/// Gathers a program as [`pack_source`] does, but by `languages` in place of the exercise's own.
pub fn pack_source_in(
    exercise: &Exercise,
    path: &str,
    languages: &[Arc<Language>],
) -> Result<Source> {
    let purpose = if exercise.reference.as_deref() == Some(path) {
        Purpose::Reference(exercise)
    } else {
        Purpose::Tool
    };
    let source = finder_of(&exercise.programs).program(path, languages, purpose);
    // Ctrl-C cuts parsing short, and the program may then lack files.
    stop_if_interrupted()?;
    source.map_err(|unfit| {
        let message = format!("reference/{path} is not a program that can be built");
        Mistake::new(message).showing(unfit.problem.into()).into()
    })
}

fn finder_of(programs: &Arc<Files>) -> Arc<Finder> {
    let mut last = LAST_PACK.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = last.as_ref()
        && Arc::ptr_eq(&known.programs, programs)
    {
        return known.finder.clone();
    }
    let finder = Arc::new(Finder::new(Submission::of(Files::clone(programs))));
    *last = Some(IndexedPrograms {
        programs: programs.clone(),
        finder: finder.clone(),
    });
    finder
}
