//! Compares the results of calls.

use super::text;
use crate::calls::{Value, parse_value};
use crate::model::{Ignore, Tolerance};

pub fn same(expected: &Value, actual: &Value, tolerance: &Tolerance) -> bool {
    use Value::*;
    let has_error = tolerance.absolute.is_some() || tolerance.relative.is_some();
    let is_close = |a: &Value, b: &Value| {
        a.to_string()
            .parse()
            .ok()
            .zip(b.to_string().parse().ok())
            .is_some_and(|(a, b)| text::is_close(a, b, tolerance))
    };
    match (expected, actual) {
        (Float(a), Float(b)) => {
            a == b || (a.is_nan() && b.is_nan()) || text::is_close(*a, *b, tolerance)
        }
        (Float(_), Int(_)) | (Int(_), Float(_)) => has_error && is_close(expected, actual),
        (Str(a), Str(b)) => text::same(a.as_bytes(), b.as_bytes(), tolerance),
        (Str(text), number @ (Int(_) | Float(_))) | (number @ (Int(_) | Float(_)), Str(text)) => {
            tolerance.ignore.contains(&Ignore::QuotedNumbers)
                && parse_value(text).is_ok_and(|read| read == *number)
        }
        (List(a), List(b)) | (Tuple(a), Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b, tolerance))
        }
        (Set(a), Set(b)) => pair_off(a, b, Value::to_string, |a, b| same(a, b, tolerance)),
        (Dict(a), Dict(b)) => pair_off(
            a,
            b,
            |(key, _)| key.to_string(),
            |a, b| same(&a.0, &b.0, tolerance) && same(&a.1, &b.1, tolerance),
        ),
        _ => expected == actual,
    }
}

/// Whether each item has its own partner on the other side. Sorting first makes the usual case linear.
fn pair_off<T>(
    left: &[T],
    right: &[T],
    key: impl Fn(&T) -> String,
    matches: impl Fn(&T, &T) -> bool,
) -> bool {
    let (mut left, mut right): (Vec<&T>, Vec<&T>) = (left.iter().collect(), right.iter().collect());
    left.sort_by_cached_key(|item| key(item));
    right.sort_by_cached_key(|item| key(item));
    left.len() == right.len()
        && left.into_iter().rev().all(|item| {
            right
                .iter()
                .rposition(|other| matches(item, other))
                .map(|at| right.remove(at))
                .is_some()
        })
}

/// The expected value with its dicts in the student's order, so that a diff shows only what counts.
pub fn aligned(expected: &Value, actual: &Value, tolerance: &Tolerance) -> Value {
    let items = |ours: &[Value]| {
        let item = |(at, item): (usize, &Value)| {
            actual
                .items()
                .get(at)
                .map_or(item.clone(), |other| aligned(item, other, tolerance))
        };
        ours.iter().enumerate().map(item).collect()
    };
    match (expected, actual) {
        _ if same(expected, actual, tolerance) => actual.clone(),
        (Value::List(ours), _) => Value::List(items(ours)),
        (Value::Tuple(ours), _) => Value::Tuple(items(ours)),
        (Value::Dict(ours), Value::Dict(theirs)) if ours.len() < 1000 && theirs.len() < 1000 => {
            let place = |key: &Value| theirs.iter().position(|(other, _)| other == key);
            let pair = |(key, item): &(Value, Value)| {
                (
                    key.clone(),
                    place(key).map_or(item.clone(), |at| aligned(item, &theirs[at].1, tolerance)),
                )
            };
            let mut pairs: Vec<_> = ours.iter().map(pair).collect();
            pairs.sort_by_cached_key(|(key, _)| place(key).unwrap_or(usize::MAX));
            Value::Dict(pairs)
        }
        _ => expected.clone(),
    }
}
