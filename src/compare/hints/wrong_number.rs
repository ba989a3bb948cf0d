//! Hints for a number that is right, but written or rounded in another way.

use crate::compare::text::Offsets;
use crate::model::{Hint, text::captures};

/// A number at the start of a text, with a decimal point or a decimal comma.
const NUMBER: &str = r"^-?[0-9]{1,40}(?:[.,][0-9]{1,40})?";

/// Returns a hint if the texts differ in how a number is written or rounded. `offsets` is where
/// they first differ.
pub fn for_wrong_number(expected: &str, actual: &str, offsets: Offsets) -> Option<Hint> {
    let expected = number_around(expected, offsets.expected)?.to_string();
    let actual = number_around(actual, offsets.actual)?.to_string();
    if expected == actual {
        return None;
    }
    if significant_digits(&expected) == significant_digits(&actual) {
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

/// Finds the number that holds the offset, or that ends before it with at most white space between.
fn number_around(text: &str, offset: usize) -> Option<&str> {
    let mut before = &text[..offset];
    if !text[offset..].starts_with(|c: char| c.is_ascii_digit()) {
        before = before.trim_end();
    }
    let start = before.trim_end_matches(is_part_of_a_number).len();
    Some(captures(NUMBER, &text[start..])?[0])
}

fn is_part_of_a_number(c: char) -> bool {
    c.is_ascii_digit() || "-.,".contains(c)
}

/// Writes a number without the zeros that change nothing. A float would take two long numbers for
/// the same one.
fn significant_digits(number: &str) -> String {
    let unsigned = number.trim_start_matches('-');
    let (whole, fraction) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, ""));
    let whole = whole.trim_start_matches('0');
    let fraction = fraction.trim_end_matches('0');
    let is_zero = whole.is_empty() && fraction.is_empty();
    let is_negative = number.starts_with('-') && !is_zero;
    let sign = if is_negative { "-" } else { "" };
    format!("{sign}{whole}.{fraction}")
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
