//! Compares the answers to a case's calls, and shows any that differ as two sessions.

use super::{
    alignment::{aligned, read_like},
    excerpt::{Marked, difference},
    hints,
    mismatch::Mismatch,
    run::Run,
    text::{self, first_difference},
    values,
};
use crate::calls::{Answer, Raised, Value, parse_value, write_session};
use crate::model::{Case, Comparison, Difference, Hint, Part, Tolerance, Transcript};

/// One call whose answer is not accepted.
struct WrongAnswer {
    /// The expected answer, written like the given one wherever the two agree.
    shown_as_expected: Answer,
    is_presentation: bool,
    hint: Option<Hint>,
}

/// Returns how the run's answers differ from the expected ones, or `None` if all are accepted.
pub fn compare_answers(case: &Case, expected: &Transcript, run: &Run) -> Option<Mismatch> {
    let actual = &run.transcript.answers;
    let shown = as_shown(&expected.answers, actual);
    // The run's own answers with the wrong ones mended, so that a diff marks only those.
    let mut mended = shown.clone();
    let mut is_presentation = true;
    let mut hints = Vec::new();
    for (index, (wanted, given)) in expected.answers.iter().zip(actual).enumerate() {
        let Some(wanted) = wanted else {
            continue;
        };
        let Some(wrong) = check_answer(wanted, given.as_ref(), case.comparison(), run) else {
            continue;
        };
        // The hint for the first wrong value goes before any about presentation.
        let is_value = matches!((wanted, given), (Answer::Value(_), Some(Answer::Value(_))));
        if is_value && is_presentation && !wrong.is_presentation {
            hints.clear();
        }
        hints.push((index, wrong.hint));
        is_presentation &= wrong.is_presentation;
        mended[index] = Some(wrong.shown_as_expected);
    }
    let (call, hint) = hints.into_iter().next()?;
    Some(Mismatch {
        is_presentation,
        hint,
        call: Some(call),
        difference: as_sessions(case, &mended, &shown),
    })
}

/// Returns each answer in the reading that is nearest to the expected one.
fn as_shown(expected: &[Option<Answer>], actual: &[Option<Answer>]) -> Vec<Option<Answer>> {
    let mut shown = Vec::new();
    for (index, given) in actual.iter().enumerate() {
        shown.push(match (expected.get(index), given) {
            (Some(Some(Answer::Value(wanted))), Some(Answer::Value(value))) => {
                Some(Answer::Value(read_like(wanted, value)))
            }
            _ => given.clone(),
        });
    }
    shown
}

/// Returns what is wrong with one answer, or `None` if it is accepted.
fn check_answer(
    expected: &Answer,
    actual: Option<&Answer>,
    comparison: &Comparison,
    run: &Run,
) -> Option<WrongAnswer> {
    if let (Answer::Value(expected), Some(Answer::Value(actual))) = (expected, actual) {
        return check_value(expected, actual, comparison, run);
    }
    if actual == Some(expected) {
        return None;
    }
    let mut hint = None;
    if let (Answer::Raises(expected), Some(Answer::Raises(actual))) = (expected, actual)
        && let Some([wanted, given]) = messages_of_one_class(expected, actual)
    {
        if text::same(wanted, given, &comparison.tolerance) {
            return None;
        }
        hint = hints::for_presentation(wanted, given, &comparison.tolerance);
    }
    Some(WrongAnswer {
        shown_as_expected: expected.clone(),
        is_presentation: hint.is_some(),
        hint,
    })
}

fn messages_of_one_class<'a>(expected: &'a Raised, actual: &'a Raised) -> Option<[&'a [u8]; 2]> {
    let wanted = expected.message.as_ref()?;
    let given = actual.message.as_ref()?;
    (expected.class == actual.class).then_some([wanted.as_bytes(), given.as_bytes()])
}

fn check_value(
    expected: &Value,
    actual: &Value,
    comparison: &Comparison,
    run: &Run,
) -> Option<WrongAnswer> {
    let tolerance = &comparison.tolerance;
    let alternatives = &comparison.alternatives;
    if is_accepted(expected, actual, alternatives, tolerance) {
        return None;
    }
    let actual = &read_like(expected, actual);
    let is_presentation = is_accepted(expected, actual, alternatives, &tolerance.loose())
        && !is_a_reshaped_string(expected, actual, tolerance);
    let hint = if is_presentation {
        let expected = values::as_printed(expected);
        let actual = values::as_printed(actual);
        hints::for_presentation(expected.as_bytes(), actual.as_bytes(), tolerance)
    } else {
        hints::for_wrong_value(expected, actual, run.stdout())
    };
    Some(WrongAnswer {
        shown_as_expected: Answer::Value(aligned(expected, actual, tolerance)),
        is_presentation,
        hint,
    })
}

fn is_accepted(
    expected: &Value,
    actual: &Value,
    alternatives: &[Vec<String>],
    tolerance: &Tolerance,
) -> bool {
    values::same(expected, actual, tolerance)
        || alternatives.iter().any(|group| {
            is_in_group(expected, group, tolerance) && is_in_group(actual, group, tolerance)
        })
}

fn is_in_group(value: &Value, group: &[String], tolerance: &Tolerance) -> bool {
    let mut members = group.iter().filter_map(|text| parse_value(text).ok());
    members.any(|member| values::same(&member, value, tolerance))
}

fn is_a_reshaped_string(expected: &Value, actual: &Value, tolerance: &Tolerance) -> bool {
    match (expected, actual) {
        (Value::Str(expected), Value::Str(actual)) => {
            hints::is_reshaped(expected.as_bytes(), actual.as_bytes(), tolerance)
        }
        _ => false,
    }
}

/// Writes both lists of answers as sessions of the case's calls, and returns their difference.
fn as_sessions(case: &Case, expected: &[Option<Answer>], actual: &[Option<Answer>]) -> Difference {
    let expected = write_session(&case.input.calls, expected).into_bytes();
    let actual = write_session(&case.input.calls, actual).into_bytes();
    let exact = Tolerance::default();
    let offsets = first_difference(&expected, &actual, &exact).unwrap_or_default();
    difference(
        Part::Calls,
        &Marked::plain(&expected, offsets.expected),
        &Marked::plain(&actual, offsets.actual),
        &exact,
    )
}
