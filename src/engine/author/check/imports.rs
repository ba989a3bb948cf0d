//! Finds the names that a case takes from the reference's imports. A right program that has no need
//! of that import would be told that it lacks them.

use crate::calls::{Expr, Statement, Step};
use crate::engine::grade::ReadyExercise;
use crate::language::capabilities;
use crate::model::{Case, Exercise, Mistake, text};
use crate::syntax::python::{Import, global_names, imports};
use itertools::Itertools;

pub fn borrowed_imports(ready: &ReadyExercise) -> Vec<Mistake> {
    let exercise = &*ready.exercise;
    let mut mistakes = Vec::new();
    for import in imports_of_the_reference(exercise) {
        if ready.all_cases().any(|case| tests(case, &import.name)) {
            continue;
        }
        if let Some(case) = ready.all_cases().find(|case| borrows(case, &import.name)) {
            let name = &import.name;
            let message = format!("`{name}` is there only because the reference imports it");
            let help = format!("start the case with `{}`", import.statement);
            mistakes.push(Mistake::new(message).help(help).at(&case.recipe.place));
        }
    }
    mistakes
}

/// Lists the imports, but not of the reference's own modules or of what is supplied anyway.
fn imports_of_the_reference(exercise: &Exercise) -> Vec<Import> {
    let mut languages = exercise.languages.iter();
    let python = languages.find(|language| capabilities(language).runs_any_statement);
    let (Some(python), Some(path)) = (python, &exercise.reference) else {
        return Vec::new();
    };
    if !python.owns(path) {
        return Vec::new();
    }
    let supplied = exercise.supplied(python).map(|code| text::clean(code));
    let supplied = global_names(&supplied.unwrap_or_default());
    let mut found = imports(&text::clean(&exercise.programs[path]));
    found.retain(|import| {
        let own_module = python.file_named(&import.module.replace('.', "/"));
        !exercise.programs.contains_key(&own_module) && !supplied.contains(&import.name)
    });
    found
}

/// Whether the name is the function that is being graded, which the reference takes ready-made.
fn tests(case: &Case, name: &str) -> bool {
    let mut steps = case.input.calls.iter().filter_map(Statement::step);
    steps.any(|step| {
        let uses_nothing_else = step.walk().iter().filter_map(|expr| expr.name()).eq([name]);
        uses_nothing_else && matches!(step, Step::Show(Expr::Call(..)))
    })
}

fn borrows(case: &Case, name: &str) -> bool {
    let calls = &case.input.calls;
    let session = calls.iter().map(|statement| &statement.text).join("\n");
    calls
        .iter()
        .any(|statement| statement.names().contains(&name))
        && !global_names(&session).contains(name)
}
