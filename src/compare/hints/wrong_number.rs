//! Hints for a number that is right, but written or rounded in another way.

use crate::compare::text::Offsets;
use crate::model::{Hint, text::captures};

/// With a decimal point or a decimal comma.
const NUMBER: &str = r"^-?[0-9]{1,40}(?:[.,][0-9]{1,40})?";

/// `at` is where the two texts first differ.
pub fn for_wrong_number(expected: &str, actual: &str, at: Offsets) -> Option<Hint> {
    let expected = number_around(expected, at.expected)?.to_string();
    let actual = number_around(actual, at.actual)?.to_string();
    if expected == actual {
        return None;
    }
    if value_of(&expected)? == value_of(&actual)? {
        if actual.contains(',') && expected.contains('.') {
            return Some(Hint::DecimalComma);
        }
        return Some(Hint::NumberForm { expected, actual });
    }
    let distance = (value_of(&expected)? - value_of(&actual)?).abs();
    let fewer_places = decimal_places(&expected).min(decimal_places(&actual));
    let is_rounded_otherwise = fewer_places > 0
        && decimal_places(&expected) != decimal_places(&actual)
        && distance <= 10_f64.powi(-fewer_places);
    is_rounded_otherwise.then_some(Hint::Rounding { expected, actual })
}

/// The number that holds the offset, or ends before it with at most white space between.
fn number_around(text: &str, at: usize) -> Option<&str> {
    let mut before = &text[..at];
    if !text[at..].starts_with(|c: char| c.is_ascii_digit()) {
        before = before.trim_end();
    }
    let start = before.trim_end_matches(is_part_of_a_number).len();
    Some(captures(NUMBER, &text[start..])?[0])
}

fn is_part_of_a_number(c: char) -> bool {
    c.is_ascii_digit() || "-.,".contains(c)
}

fn value_of(number: &str) -> Option<f64> {
    number.replace(',', ".").parse().ok()
}

fn decimal_places(number: &str) -> i32 {
    match number.split_once(['.', ',']) {
        Some((_, fraction)) => fraction.len() as i32,
        None => 0,
    }
}
