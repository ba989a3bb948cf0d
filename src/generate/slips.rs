//! Finds what a session can say, but its author cannot have meant.

use super::blame::case_mistake;
use crate::calls::{Expr, Form, Statement, Step, is_built_in};
use crate::model::{Blob, Exercise, Mistake, Recipe, Text, text::has_word};

pub fn slip_in(calls: &[Statement], recipe: &Recipe, exercise: &Exercise) -> Option<Mistake> {
    if let Some(name) = first_unset_argument(calls, exercise) {
        let cause = format!("`{name}` is used before it is set");
        let help = "text needs quotes; a name of the student's has to stand in the reference, the \
            statement or a starter, and one of yours in support/supplied.py";
        return Some(case_mistake(recipe, &cause).help(help));
    }
    let compares_stdout = recipe.kind.comparison().includes_stdout || recipe.kind.is_judged();
    if !compares_stdout && calls.iter().any(|call| call.text.starts_with("print(")) {
        let cause = "what `print` shows here is not compared";
        let help = "write `str(x)` for `print(x)`, or set compare_stdout = true";
        return Some(case_mistake(recipe, cause).help(help));
    }
    None
}

/// Finds a name among a call's arguments that nothing defines. Most often it is text that lacks its
/// quotes, and every student would be told that they miss it.
fn first_unset_argument<'a>(calls: &'a [Statement], exercise: &Exercise) -> Option<&'a str> {
    let mut assigned: Vec<&str> = Vec::new();
    for statement in calls {
        for name in names_in_arguments(statement) {
            if !assigned.contains(&name) && !is_known(name, exercise) {
                return Some(name);
            }
        }
        match &statement.form {
            Form::Common(Step::Assign { target, .. }) => assigned.extend(target.name()),
            Form::Common(_) => {}
            Form::Python(_) => assigned.extend(statement.names()),
        }
    }
    None
}

fn names_in_arguments(statement: &Statement) -> Vec<&str> {
    let mut names = Vec::new();
    for expr in statement.exprs() {
        if let Expr::Call(_, args) | Expr::Method(_, _, args) = expr {
            args.iter().for_each(|arg| add_bare_names(arg, &mut names));
        }
    }
    names
}

/// Adds the names that stand alone, in the expression or in its collections.
fn add_bare_names<'a>(expr: &'a Expr, names: &mut Vec<&'a str>) {
    match expr {
        Expr::Name(name) => names.push(name),
        Expr::List(_) | Expr::Tuple(_) | Expr::Set(_) | Expr::Dict(_) | Expr::Record(..) => {
            for part in expr.parts() {
                add_bare_names(part, names);
            }
        }
        _ => {}
    }
}

fn is_known(name: &str, exercise: &Exercise) -> bool {
    // A pack for students has no reference, but what was recorded from it has been tried.
    let is_for_students = !exercise.goldens.is_empty() && programs_of(exercise).next().is_none();
    let mut files = programs_of(exercise).chain(exercise.support.values());
    is_for_students
        || is_built_in(name)
        || exercise.called_names().contains(name)
        || exercise
            .statement
            .as_ref()
            .is_some_and(|it| mentions(it, name))
        || files.any(|file| has_word(&file.text(), name))
}

fn programs_of(exercise: &Exercise) -> impl Iterator<Item = &Blob> {
    let programs = exercise.programs.iter();
    programs.filter_map(|(path, data)| (!path.starts_with("kit/")).then_some(data))
}

fn mentions(statement: &Text, name: &str) -> bool {
    match statement {
        Text::Same(text) => has_word(text, name),
        Text::Each { en, pt } => en.iter().chain(pt).any(|text| has_word(text, name)),
    }
}
