//! Writes an expected and an actual value alike wherever they agree, so that a diff shows only what
//! counts.

use super::values::{Pair, same};
use crate::calls::{Record, Value};
use crate::model::Tolerance;
use std::mem::discriminant;

/// Lining up two dicts takes quadratic time, so larger ones are shown as they are.
const LARGEST_DICT_ALIGNED: usize = 1000;

/// Returns the reading of a reply that is of the expected kind: where `True` is expected, C's `0`
/// is `False`.
pub fn read_like(expected: &Value, actual: &Value) -> Value {
    match (expected, actual) {
        (_, Value::Either(readings)) => {
            let mut readings_left = readings.iter();
            match readings_left.find(|it| discriminant(*it) == discriminant(expected)) {
                Some(reading) => read_like(expected, reading),
                None => actual.plain(),
            }
        }
        (Value::Tuple(_), Value::NamedTuple(record)) => read_like(expected, &record.as_tuple()),
        (Value::Tuple(a), Value::Tuple(b) | Value::Sequence(b)) => Value::Tuple(items_like(a, b)),
        (Value::List(a), Value::List(b) | Value::Sequence(b)) => Value::List(items_like(a, b)),
        (Value::Record(wanted), Value::Record(given)) => Value::Record(fields_like(wanted, given)),
        _ => actual.plain(),
    }
}

fn items_like(expected: &[Value], actual: &[Value]) -> Vec<Value> {
    let mut items = Vec::new();
    for (index, item) in actual.iter().enumerate() {
        items.push(match expected.get(index).or(expected.last()) {
            Some(model) => read_like(model, item),
            None => item.plain(),
        });
    }
    items
}

fn fields_like(expected: &Record, actual: &Record) -> Record {
    let mut record = actual.clone();
    for (name, value) in &mut record.fields {
        *value = match expected.field(name) {
            Some(model) => read_like(model, value),
            None => value.plain(),
        };
    }
    record
}

/// Returns the expected value, written as the actual one is wherever the two count as the same.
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
        (Value::Built(class, a), Value::Built(_, b)) => {
            Value::Built(class.clone(), aligned_items(a, b, tolerance))
        }
        (Value::Record(a), Value::Record(b)) => Value::Record(aligned_fields(a, b, tolerance)),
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

/// Returns the actual record with the expected values in it. Fields that it lacks go last.
fn aligned_fields(expected: &Record, actual: &Record, tolerance: &Tolerance) -> Record {
    let mut record = actual.clone();
    for (name, wanted) in &expected.fields {
        match record.fields.iter_mut().find(|(other, _)| other == name) {
            Some((_, value)) => *value = aligned(wanted, value, tolerance),
            None => record.fields.push((name.clone(), wanted.clone())),
        }
    }
    record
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

#[cfg(test)]
mod tests {
    use super::{aligned, read_like};
    use crate::calls::parse_value;
    use crate::model::Tolerance;

    /// Returns the two sides of the diff.
    fn sides(expected: &str, reply: &str) -> [String; 2] {
        let expected = parse_value(expected).unwrap();
        let actual = read_like(&expected, &parse_value(reply).unwrap());
        let expected = aligned(&expected, &actual, &Tolerance::default());
        [expected.to_string(), actual.to_string()]
    }

    #[test]
    fn an_expected_dict_is_shown_in_the_students_order() {
        let [shown, _] = sides("{'a': 1, 'b': 2, 'c': 3}", "{'c': 3, 'b': 0}");
        assert_eq!(shown, "{'c': 3, 'b': 2, 'a': 1}");
    }

    #[test]
    fn a_reply_is_shown_in_the_form_that_was_expected() {
        let reply = "<either <P object>, P(y=2, ok=<either 0, False>)>";
        let shown = sides("Point(ok=True)", reply);
        assert_eq!(shown, ["P(y=2, ok=True)", "P(y=2, ok=False)"]);
    }
}
