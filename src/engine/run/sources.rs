//! The sources of a pack's own programs: its references, judges and generators.
//!
//! They are found under `reference/` just as a student's program is found in a submission.

use crate::model::{Exercise, Files, Language, Mistake, Result, Source, stop_if_interrupted};
use crate::submission::{Finder, Submission};
use std::sync::{Arc, Mutex, PoisonError};

/// The exercises of a pack share its programs, so the last pack's are kept indexed and parsed.
static LAST_PACK: Mutex<Option<IndexedPrograms>> = Mutex::new(None);

struct IndexedPrograms {
    programs: Arc<Files>,
    finder: Arc<Finder>,
}

/// `None` if the exercise has no reference.
pub fn reference_of(exercise: &Exercise) -> Result<Option<Source>> {
    match &exercise.reference {
        Some(path) => pack_source(exercise, path).map(Some),
        None => Ok(None),
    }
}

/// The program that starts at this path in `reference/`, with the files that it needs.
pub fn pack_source(exercise: &Exercise, path: &str) -> Result<Source> {
    pack_source_in(exercise, path, &exercise.languages)
}

/// The same, as another table of languages reads it.
pub fn pack_source_in(
    exercise: &Exercise,
    path: &str,
    languages: &[Arc<Language>],
) -> Result<Source> {
    let source = finder_of(&exercise.programs).program(path, languages);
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
