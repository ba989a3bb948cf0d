//! Compares two values that calls returned.

use super::{built::same_arguments, numbers::is_close, text};
use crate::calls::{Record, Value, parse_value};
use crate::model::{Ignore, Tolerance};

/// The classes whose items are in no order that counts, as those of a dict are not.
const UNORDERED: [&str; 3] = ["dict_keys", "dict_values", "dict_items"];

/// A key of a dict, with its value.
pub type Pair = (Value, Value);

/// Whether two values count as equal. Types count: `1` is not `True`, nor is it `1.0` unless the
/// tolerance allows an error. The order of a set or dict does not count.
pub fn same(expected: &Value, actual: &Value, tolerance: &Tolerance) -> bool {
    use Value::{Built, Dict, Float, Int, List, Member, NamedTuple, Sequence, Set, Str, Tuple};
    match (expected, actual) {
        (_, Value::Either(readings)) => readings.iter().any(|it| same(expected, it, tolerance)),
        (Float(a), Float(b)) => same_float(*a, *b, tolerance),
        (Float(_), Int(_)) | (Int(_), Float(_)) => {
            tolerance.allows_error() && are_close_numbers(expected, actual, tolerance)
        }
        (Str(a), Str(b)) => text::same(a.as_bytes(), b.as_bytes(), tolerance),
        (Str(quoted), number @ (Int(_) | Float(_)))
        | (number @ (Int(_) | Float(_)), Str(quoted)) => {
            tolerance.ignores(Ignore::QuotedNumbers)
                && parse_value(quoted).is_ok_and(|unquoted| unquoted == *number)
        }
        (List(a), List(b) | Sequence(b)) | (Tuple(a), Tuple(b) | Sequence(b)) => {
            same_items(a, b, tolerance)
        }
        (Tuple(_), NamedTuple(record)) => same(expected, &record.as_tuple(), tolerance),
        (Set(a), Set(b)) => same_in_any_order(a, b, tolerance),
        (Dict(a), Dict(b)) => pair_off(a, b, key_as_text, |a, b| same_pair(a, b, tolerance)),
        (Value::Record(a), Value::Record(b) | NamedTuple(b)) => has_fields(a, b, tolerance),
        (Built(class, a), Built(other, b)) => class == other && same_built(class, a, b, tolerance),
        // A C enum need have no name of its own, so only the member's counts.
        (Member(_, a), Member(_, b)) => a == b,
        (Value::Object(class), Value::Record(b) | NamedTuple(b)) => *class == b.class,
        _ => expected == actual,
    }
}

fn same_float(expected: f64, actual: f64, tolerance: &Tolerance) -> bool {
    let are_both_nan = expected.is_nan() && actual.is_nan();
    expected == actual || are_both_nan || is_close(expected, actual, tolerance)
}

fn are_close_numbers(expected: &Value, actual: &Value, tolerance: &Tolerance) -> bool {
    match (expected.as_number(), actual.as_number()) {
        (Some(expected), Some(actual)) => is_close(expected, actual, tolerance),
        _ => false,
    }
}

/// Compares items in order. A last `...` stands for one or more further items.
fn same_items(expected: &[Value], actual: &[Value], tolerance: &Tolerance) -> bool {
    let (compared, has_the_length) = match expected {
        [first @ .., Value::More] => (first, actual.len() > first.len()),
        all => (all, actual.len() == all.len()),
    };
    let mut pairs = compared.iter().zip(actual);
    has_the_length && pairs.all(|(a, b)| same(a, b, tolerance))
}

/// Whether the actual record has each expected field. Its class, and any other field, do not count.
fn has_fields(expected: &Record, actual: &Record, tolerance: &Tolerance) -> bool {
    expected.fields.iter().all(|(name, wanted)| {
        let given = actual.field(name);
        given.is_some_and(|given| same(wanted, given, tolerance))
    })
}

fn same_built(class: &str, expected: &[Value], actual: &[Value], tolerance: &Tolerance) -> bool {
    match (expected, actual) {
        ([Value::List(a)], [Value::List(b)]) if UNORDERED.contains(&class) => {
            same_in_any_order(a, b, tolerance)
        }
        _ => same_arguments(class, expected, actual, tolerance)
            .unwrap_or_else(|| same_items(expected, actual, tolerance)),
    }
}

fn same_in_any_order(expected: &[Value], actual: &[Value], tolerance: &Tolerance) -> bool {
    pair_off(expected, actual, Value::to_string, |a, b| {
        same(a, b, tolerance)
    })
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

/// Writes a value as Python's `print` does: a string has no quotes.
pub fn as_printed(value: &Value) -> String {
    match value {
        Value::Str(text) => text.clone(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use crate::calls::parse_value;
    use crate::model::Tolerance;

    fn same(expected: &str, actual: &str) -> bool {
        let expected = parse_value(expected).unwrap();
        let actual = parse_value(actual).unwrap();
        super::same(&expected, &actual, &Tolerance::default())
    }

    #[test]
    fn types_count_and_the_order_of_a_dict_does_not() {
        assert!(same("{1: 2, 3: 4}", "{3: 4, 1: 2}"));
        assert!(same("dict_keys([1, 3])", "dict_keys([3, 1])"));
        assert!(!same("deque([1, 3])", "deque([3, 1])"));
        assert!(!same("[1]", "[1.0]"));
        assert!(!same("[1]", "(1,)"));
        assert!(!same("iter([1])", "[1]"));
    }

    #[test]
    fn a_record_needs_the_expected_fields_and_no_more() {
        assert!(same("Point(x=1)", "ponto(y=5, x=1)"));
        assert!(!same("Point(x=1, y=2)", "Point(x=1)"));
        assert!(!same("Point(x=1)", "{'x': 1}"));
        assert!(!same("Point(x=1)", "<Point object>"));
    }

    #[test]
    fn a_reply_passes_for_each_of_its_readings() {
        assert!(same("(True, 2)", "<sequence <either 1, True>, 2>"));
        assert!(same("(1, 2)", "<namedtuple P(x=1, y=2)>"));
        assert!(!same("False", "<either 1, True>"));
    }

    #[test]
    fn three_dots_stand_for_at_least_one_item() {
        assert!(same("[1, ...]", "[1, 2, 3]"));
        assert!(!same("[1, ...]", "[1]"));
        assert!(!same("[1]", "[1, ...]"));
    }
}
