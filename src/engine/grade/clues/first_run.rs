//! The hints that take no further run: from the failure's message, and from the names in the source.

use crate::compare::Failed;
use crate::engine::grade::{attempt::Attempt, misfits::authors_signature};
use crate::language::inspector_of;
use crate::model::{Clue, Construct, Failure, Hint, Problem, Verdict, text};
use crate::syntax::constructs::Scope;

/// Adds to the hint that the comparison gave, or replaces one that is not true of this program.
pub fn add_first_clues(failed: &mut Failed, attempt: &Attempt) {
    let failure = &mut *failed.failure;
    if failed.verdict != Verdict::NotGraded && attempt.source.text().trim().is_empty() {
        failure.hint = Some(Hint::EmptySource);
        return;
    }
    if failure
        .hint
        .as_ref()
        .is_some_and(|hint| !fits(hint, attempt))
    {
        failure.hint = None;
    }
    // Only C and its kin have an EOF to print.
    if failure.hint == Some(Hint::PrintedEof) && !attempt.capabilities().has_unset_memory {
        failure.hint = Some(Hint::NotUtf8);
    }
    if failure.hint == Some(Hint::EndlessLoop) {
        failure.hint = for_endless_work(attempt);
    }
    if let Problem::MissingName { name } = &failure.problem {
        failure.hint = Some(for_missing_name(name, failure, attempt));
    } else if matches!(failed.verdict, Verdict::Crash | Verdict::CompileError) {
        add_diagnoses(failure, attempt);
    }
}

/// Whether a hint that was read off the output can be true of this program.
fn fits(hint: &Hint, attempt: &Attempt) -> bool {
    match hint {
        Hint::GarbageNumber { .. } => attempt.capabilities().has_unset_memory,
        // Any other word was worked out, and not spelt.
        Hint::Misspelt { actual, .. } => attempt
            .outline()
            .strings
            .iter()
            .any(|it| it.contains(actual)),
        _ => true,
    }
}

/// Only a program that has a loop is told to look for one.
fn for_endless_work(attempt: &Attempt) -> Option<Hint> {
    let inventory = attempt.inventory().filter(|it| !it.is_too_large());
    let Some(program) = inventory.and_then(|it| Scope::new(it, None)) else {
        return Some(Hint::EndlessLoop);
    };
    if program.first_use(&Construct::Loop).is_some() {
        return Some(Hint::EndlessLoop);
    }
    program
        .first_use(&Construct::Recursion)
        .map(|_| Hint::SlowRecursion)
}

fn add_diagnoses(failure: &mut Failure, attempt: &Attempt) {
    let Some(inspector) = inspector_of(&attempt.source.language) else {
        return;
    };
    if matches!(failure.hint, Some(Hint::Python2 | Hint::Recursion)) {
        return;
    }
    let message = failure.message.text().into_owned();
    let clues = if failure.problem == Problem::DoesNotCompile {
        inspector.explain_refusal(&message)
    } else {
        Vec::from_iter(inspector.diagnoses().of_message(&message).map(Clue::from))
    };
    for clue in clues {
        failure.add(clue);
    }
}

fn for_missing_name(name: &str, failure: &Failure, attempt: &Attempt) -> Hint {
    // A function that the exercise also asks for is no misspelling of this one.
    let asked_for = attempt.exercise.called_names();
    if let Some(Hint::NearestName { name: near }) = &failure.hint
        && !asked_for.contains(near)
    {
        return Hint::NearestName { name: near.clone() };
    }
    if let Some(signature) = authors_signature(name, attempt) {
        return Hint::WantedSignature { signature };
    }
    let wanted = name.rsplit('.').next().unwrap_or(name);
    let functions = attempt.outline().functions.iter();
    let others = functions.filter(|other| *other != wanted && !asked_for.contains(*other));
    match text::nearest(wanted, others.map(String::as_str)) {
        Some(near) => Hint::NearestName { name: near.into() },
        None => Hint::NotWritten { name: name.into() },
    }
}
