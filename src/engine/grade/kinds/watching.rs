//! Handles `watch` and `must_call` in a language that cannot report a program's inner calls.
//!
//! The source can show that a function is never called, but not that it is. So such a case can be
//! failed, and is otherwise skipped.

use crate::compare::{Failed, Run};
use crate::engine::grade::{attempt::Attempt, setback::Setback, trial::Trial};
use crate::model::{Problem, Verdict};

/// Skips the case if there are `functions` to watch, and the language cannot watch calls.
pub fn skip_if_unwatchable(
    functions: &[String],
    Trial { attempt, .. }: Trial,
) -> Result<(), Setback> {
    if functions.is_empty() || attempt.capabilities().watches_calls {
        return Ok(());
    }
    let language = attempt.source.language.name.clone();
    Err(Failed::new(Verdict::Skipped, Problem::CannotWatch { language }).into())
}

/// Counts as called each function that the source may call, if the language cannot watch calls.
pub fn assume_unseen_calls(run: &mut Run, Trial { attempt, case, .. }: Trial) {
    if !attempt.capabilities().watches_calls {
        run.called = case.conduct().must_call.clone();
        run.called.retain(|name| may_call(name, attempt));
    }
}

/// Whether the program gets the benefit of the doubt that it calls the function `name`.
fn may_call(name: &str, attempt: &Attempt) -> bool {
    let outline = attempt.outline();
    let is_mentioned = outline.calls.contains(name) || outline.names.contains(name);
    // A function that is missing altogether already costs the cases that call it themselves.
    let is_missed_elsewhere = !outline.has(name) && attempt.exercise.called_names().contains(name);
    is_mentioned || is_missed_elsewhere || !outline.parses_cleanly
}
