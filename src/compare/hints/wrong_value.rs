//! Hints for a call that returned a wrong value.

use super::{
    items::for_wrong_items,
    quantities::{NumberPair, for_garbage, for_wrong_numbers},
    wrong_text::for_wrong_text,
    wrong_words::for_wrong_letters,
};
use crate::calls::Value;
use crate::compare::values::as_printed;
use crate::model::{Hint, Tolerance, text::has_word};
use itertools::Itertools;

/// Returns the likely cause of a wrong result, if one is plain. `stdout` is all that the run
/// printed.
pub fn for_wrong_value(expected: &Value, actual: &Value, stdout: &[u8]) -> Option<Hint> {
    match (expected, actual) {
        (_, Value::None) if was_printed(expected, stdout) => Some(Hint::PrintedNotReturned),
        (_, Value::None) => Some(Hint::NoReturn),
        (Value::None, _) => None,
        (Value::Str(wanted), Value::Str(given)) => for_wrong_string(wanted, given),
        (Value::Bool(_), Value::Bool(_)) => None,
        // If the number itself is wrong, a hint about its type would mislead.
        _ if are_different_numbers(expected, actual) => for_wrong_number(expected, actual),
        _ if expected.type_name() == actual.type_name() => for_wrong_collection(expected, actual),
        _ => Some(Hint::WrongType {
            expected: expected.type_name().into(),
            actual: actual.type_name().into(),
        }),
    }
}

fn was_printed(value: &Value, stdout: &[u8]) -> bool {
    has_word(&String::from_utf8_lossy(stdout), &as_printed(value))
}

fn for_wrong_string(expected: &str, actual: &str) -> Option<Hint> {
    let hint = for_wrong_text(
        expected.as_bytes(),
        actual.as_bytes(),
        &Tolerance::default(),
    );
    // Most hints about a text speak of printing.
    let suits_a_value = matches!(
        hint,
        Some(Hint::LookAlike { .. } | Hint::Punctuation | Hint::Misspelt { .. })
    );
    if suits_a_value {
        return hint;
    }
    for_wrong_letters(expected, actual)
}

fn for_wrong_number(expected: &Value, actual: &Value) -> Option<Hint> {
    if actual.as_number().is_some_and(|it| !it.is_finite()) {
        let word = actual.to_string();
        return Some(Hint::NotANumber { word });
    }
    let expected = &expected.to_string();
    let actual = &actual.to_string();
    for_wrong_numbers(&[NumberPair { expected, actual }])
        .or_else(|| for_garbage(&[expected], &[actual]))
}

fn for_wrong_collection(expected: &Value, actual: &Value) -> Option<Hint> {
    let wanted = items_of(expected)?;
    let given = items_of(actual)?;
    if let Some(hint) = for_wrong_items(&wanted, &given) {
        return Some(hint);
    }
    if wanted.len() != given.len() {
        return None;
    }
    let pairs = wanted.iter().zip(&given);
    let pairs = pairs.map(|(expected, actual)| NumberPair { expected, actual });
    for_wrong_numbers(&Vec::from_iter(pairs))
}

/// Writes each item of a collection. Those of a set or a dict are sorted, since they have no order.
fn items_of(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::List(items) | Value::Tuple(items) if !items.contains(&Value::More) => {
            Some(items.iter().map(Value::to_string).collect())
        }
        Value::Set(items) => Some(items.iter().map(Value::to_string).sorted().collect()),
        Value::Dict(pairs) => {
            let entries = pairs.iter().map(|(key, item)| format!("{key}: {item}"));
            Some(entries.sorted().collect())
        }
        _ => None,
    }
}

fn are_different_numbers(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Int(one), Value::Int(other)) => one != other,
        _ => one
            .as_number()
            .zip(other.as_number())
            .is_some_and(|(a, b)| a != b),
    }
}
