//! Finds the expected answers that say only `<Class object>`, and so let any content pass.

use super::goldens::bless_command;
use crate::calls::Answer;
use crate::engine::grade::ReadyExercise;
use std::collections::BTreeSet;

pub struct BareObjects {
    pub exercise: String,
    pub classes: BTreeSet<String>,
    /// The recipes that have them, as `criterion/id`.
    pub recipes: BTreeSet<String>,
    /// The command that records the exercise's goldens again, unless that is known not to help.
    pub bless: Option<String>,
}

/// Returns `None` if the exercise has no such answer.
pub fn bare_objects(ready: &ReadyExercise) -> Option<BareObjects> {
    let mut classes = BTreeSet::new();
    let mut recipes = BTreeSet::new();
    for case in ready.all_cases() {
        let answers = case.expected.answers.iter().flatten();
        for class in answers.flat_map(Answer::bare_classes) {
            classes.insert(class.to_string());
            recipes.insert(format!("{}/{}", case.recipe.criterion, case.recipe.id));
        }
    }
    (!classes.is_empty()).then(|| BareObjects {
        exercise: ready.exercise.id.clone(),
        classes,
        recipes,
        bless: Some(bless_command(&ready.exercise)),
    })
}
