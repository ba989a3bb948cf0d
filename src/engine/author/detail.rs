//! Tells goldens that are stale from those that only say less than `bless` would record now.
//!
//! The first release recorded a Fraction as `<Fraction object>`, and a named tuple as a tuple. Those
//! goldens still mean what they did, so they stay current until their author blesses again.

use crate::calls::{Answer, Value};
use crate::engine::cases::from_goldens;
use crate::engine::grade::{Attempt, ReadyExercise, Trial, evaluate};
use crate::model::{Case, Result, Transcript};

/// Returns the committed cases, if the `new` ones differ from them only by telling what is inside
/// of objects.
pub fn committed_if_only_less_detailed(
    new: &ReadyExercise,
    reference: &Attempt,
) -> Result<Option<ReadyExercise>> {
    if !new.all_cases().any(has_content) {
        return Ok(None);
    }
    let Ok(committed) = from_goldens((*new.exercise).clone()) else {
        return Ok(None);
    };
    let mut has_less_detail = false;
    for (old, new) in committed.all_cases().zip(new.all_cases()) {
        if old.input != new.input || without_answers(old) != without_answers(new) {
            return Ok(None);
        }
        if old.expected != new.expected {
            let still_holds = evaluate(Trial::new(reference, old))?.failure.is_none();
            if !still_holds || has_content(old) || !has_content(new) {
                return Ok(None);
            }
            has_less_detail = true;
        }
    }
    Ok(has_less_detail.then_some(committed))
}

/// Whether any answer has a kind of value that the first release could not record.
fn has_content(case: &Case) -> bool {
    let answers = case.expected.answers.iter().flatten();
    answers.flat_map(Answer::values).any(Value::is_by_content)
}

fn without_answers(case: &Case) -> Transcript {
    Transcript {
        answers: Vec::new(),
        ..case.expected.clone()
    }
}
