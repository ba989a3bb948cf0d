//! The last checks of a pack that is about to be handed to students.

use crate::engine::grade::ReadyExercise;
use crate::model::{Files, Mistake, Result, is_valid_on_windows};
use std::collections::BTreeSet;

/// Fails if a reference is among the files, because a judge imports it or as a copy.
pub fn refuse_a_reference(files: &Files, exercises: &[ReadyExercise]) -> Result<()> {
    for ReadyExercise { exercise, .. } in exercises {
        let Some(path) = &exercise.reference else {
            continue;
        };
        let source = exercise.programs.get(path);
        if let Some((copy, _)) = files.iter().find(|(_, data)| Some(*data) == source) {
            let message = format!(
                "students would get the reference of `{}`, as {copy}",
                exercise.id
            );
            let help =
                "remove that copy, or move what a judge imports of it into a file of its own";
            return Err(Mistake::new(message).help(help).into());
        }
    }
    Ok(())
}

/// Lists the files that public cases give or expect, and that Windows cannot have.
pub fn refused_by_windows(exercises: &[ReadyExercise]) -> BTreeSet<String> {
    let cases = exercises.iter().flat_map(ReadyExercise::all_cases);
    let mut names = BTreeSet::new();
    for case in cases.filter(|case| !case.recipe.hidden) {
        names.extend(case.input.fixtures.keys().cloned());
        names.extend(case.comparison().output_files.iter().cloned());
    }
    names.retain(|name| !is_valid_on_windows(name));
    names
}
