//! Compares two values that calls returned.

use super::{numbers::is_close, text};
use crate::calls::{Value, parse_value};
use crate::model::{Ignore, Tolerance};

/// Lining up two dicts takes quadratic time, so larger ones are shown as they are.
const LARGEST_DICT_ALIGNED: usize = 1000;

/// A key of a dict, with its value.
type Pair = (Value, Value);

/// Whether two values count as equal. Types count: `1` is not `True`, nor is it `1.0` unless the
/// tolerance allows an error. The order of a set or dict does not count.
pub fn same(expected: &Value, actual: &Value, tolerance: &Tolerance) -> bool {
    use Value::{Dict, Float, Int, List, Set, Str, Tuple};
    match (expected, actual) {
        (Float(a), Float(b)) => a == b || (a.is_nan() && b.is_nan()) || is_close(*a, *b, tolerance),
        (Float(_), Int(_)) | (Int(_), Float(_)) => {
            tolerance.allows_error() && are_close_numbers(expected, actual, tolerance)
        }
        (Str(a), Str(b)) => text::same(a.as_bytes(), b.as_bytes(), tolerance),
        (Str(quoted), number @ (Int(_) | Float(_)))
        | (number @ (Int(_) | Float(_)), Str(quoted)) => {
            tolerance.ignores(Ignore::QuotedNumbers)
                && parse_value(quoted).is_ok_and(|unquoted| unquoted == *number)
        }
        (List(a), List(b)) | (Tuple(a), Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b, tolerance))
        }
        (Set(a), Set(b)) => pair_off(a, b, Value::to_string, |a, b| same(a, b, tolerance)),
        (Dict(a), Dict(b)) => pair_off(a, b, key_as_text, |a, b| same_pair(a, b, tolerance)),
        _ => expected == actual,
    }
}

fn are_close_numbers(expected: &Value, actual: &Value, tolerance: &Tolerance) -> bool {
    match (expected.to_string().parse(), actual.to_string().parse()) {
        (Ok(expected), Ok(actual)) => is_close(expected, actual, tolerance),
        _ => false,
    }
}

fn key_as_text((key, _): &Pair) -> String {
    key.to_string()
}

fn same_pair((key, value): &Pair, (other_key, other_value): &Pair, tolerance: &Tolerance) -> bool {
    same(key, other_key, tolerance) && same(value, other_value, tolerance)
}

/// Whether each item has a partner of its own on the other side.
fn pair_off<T>(
    left: &[T],
    right: &[T],
    sort_key: fn(&T) -> String,
    matches: impl Fn(&T, &T) -> bool,
) -> bool {
    if left.len() != right.len() {
        return false;
    }
    // Once both are sorted, the partner of the last item is usually the last that is unmatched.
    let mut items = Vec::from_iter(left);
    let mut unmatched = Vec::from_iter(right);
    items.sort_by_cached_key(|item| sort_key(item));
    unmatched.sort_by_cached_key(|item| sort_key(item));
    for item in items.into_iter().rev() {
        let Some(partner) = unmatched.iter().rposition(|other| matches(item, other)) else {
            return false;
        };
        unmatched.remove(partner);
    }
    true
}

/// Returns the expected value, written as the actual one is wherever the two count as the same, so
/// that a diff shows only what counts.
pub fn aligned(expected: &Value, actual: &Value, tolerance: &Tolerance) -> Value {
    if same(expected, actual, tolerance) {
        return actual.clone();
    }
    match (expected, actual) {
        (Value::List(items), _) => Value::List(aligned_items(items, actual.items(), tolerance)),
        (Value::Tuple(items), _) => Value::Tuple(aligned_items(items, actual.items(), tolerance)),
        (Value::Dict(a), Value::Dict(b)) if a.len().max(b.len()) < LARGEST_DICT_ALIGNED => {
            Value::Dict(aligned_pairs(a, b, tolerance))
        }
        _ => expected.clone(),
    }
}

fn aligned_items(expected: &[Value], actual: &[Value], tolerance: &Tolerance) -> Vec<Value> {
    let mut items = expected.to_vec();
    for (item, other) in items.iter_mut().zip(actual) {
        *item = aligned(item, other, tolerance);
    }
    items
}

/// Aligns the expected dict's pairs, and puts them in the actual one's order. Keys that the actual
/// one lacks go last.
fn aligned_pairs(expected: &[Pair], actual: &[Pair], tolerance: &Tolerance) -> Vec<Pair> {
    let mut pairs = expected.to_vec();
    for (key, value) in &mut pairs {
        if let Some(index) = position_of(key, actual) {
            let (_, other) = &actual[index];
            *value = aligned(value, other, tolerance);
        }
    }
    pairs.sort_by_cached_key(|(key, _)| position_of(key, actual).unwrap_or(usize::MAX));
    pairs
}

fn position_of(key: &Value, pairs: &[Pair]) -> Option<usize> {
    pairs.iter().position(|(other, _)| other == key)
}

/// Writes a value as Python's `print` does: a string has no quotes.
pub fn as_printed(value: &Value) -> String {
    match value {
        Value::Str(text) => text.clone(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::{aligned, same};
    use crate::calls::{Value, parse_value};
    use crate::model::Tolerance;

    fn value(text: &str) -> Value {
        parse_value(text).ok().unwrap()
    }

    #[test]
    fn types_count_and_the_order_of_a_dict_does_not() {
        let exact = Tolerance::default();
        assert!(same(&value("{1: 2, 3: 4}"), &value("{3: 4, 1: 2}"), &exact));
        assert!(!same(&value("[1]"), &value("[1.0]"), &exact));
        assert!(!same(&value("[1]"), &value("(1,)"), &exact));
    }

    #[test]
    fn an_expected_dict_is_shown_in_the_students_order() {
        let expected = value("{'a': 1, 'b': 2, 'c': 3}");
        let shown = aligned(&expected, &value("{'c': 3, 'b': 0}"), &Tolerance::default());
        assert_eq!(shown.to_string(), "{'c': 3, 'b': 2, 'a': 1}");
    }
}
