//! Numbers within an output, and when two of them are close enough.

use super::letters::Letter;
use crate::model::Tolerance;

/// Returns the decimal number that these letters start with, such as `-1.5e3`.
pub fn leading_number(letters: &[Letter]) -> Option<String> {
    let start = after_one_of("-", letters, 0).unwrap_or(0);
    let whole_end = after_digits(letters, start);
    let end = after_fraction(letters, whole_end.unwrap_or(start)).or(whole_end)?;
    let end = after_exponent(letters, end).unwrap_or(end);
    Some(
        letters[..end]
            .iter()
            .flat_map(|letter| letter.symbol)
            .collect(),
    )
}

// Each `after_` function returns the position after its part, if that part stands at `from`.

fn after_one_of(choices: &str, letters: &[Letter], from: usize) -> Option<usize> {
    let letter = letters.get(from)?;
    letter.is(|c| choices.contains(c)).then_some(from + 1)
}

fn after_digits(letters: &[Letter], from: usize) -> Option<usize> {
    let digits = letters[from..]
        .iter()
        .take_while(|it| it.is(|c| c.is_ascii_digit()));
    match digits.count() {
        0 => None,
        count => Some(from + count),
    }
}

fn after_fraction(letters: &[Letter], from: usize) -> Option<usize> {
    after_digits(letters, after_one_of(".", letters, from)?)
}

fn after_exponent(letters: &[Letter], from: usize) -> Option<usize> {
    let after_e = after_one_of("eE", letters, from)?;
    let after_sign = after_one_of("+-", letters, after_e).unwrap_or(after_e);
    after_digits(letters, after_sign)
}

/// Whether two written numbers are within the tolerance. Two whole numbers must be written alike: a
/// count that is off by one is not a rounding error.
pub fn is_close_text(expected: &str, actual: &str, tolerance: &Tolerance) -> bool {
    if expected == actual {
        return true;
    }
    if is_whole(expected) && is_whole(actual) {
        return false;
    }
    match (expected.parse(), actual.parse()) {
        (Ok(expected), Ok(actual)) => is_close(expected, actual, tolerance),
        _ => false,
    }
}

fn is_whole(number: &str) -> bool {
    !number.contains(['.', 'e', 'E'])
}

pub fn is_close(expected: f64, actual: f64, tolerance: &Tolerance) -> bool {
    if !expected.is_finite() || !actual.is_finite() {
        return false;
    }
    let absolute = tolerance.absolute.unwrap_or(0.0);
    let relative = tolerance.relative.unwrap_or(0.0) * expected.abs();
    let mut allowed = absolute.max(relative);
    // Decimals are not exact in binary, and 0.11 has to be within 0.01 of 0.1.
    if allowed > 0.0 {
        allowed += 4.0 * f64::EPSILON * expected.abs().max(actual.abs());
    }
    (expected - actual).abs() <= allowed
}

#[cfg(test)]
mod tests {
    use super::{is_close_text, leading_number};
    use crate::compare::letters::letters;
    use crate::model::Tolerance;

    fn number(text: &str) -> Option<String> {
        leading_number(&letters(text.as_bytes(), &Tolerance::default()))
    }

    #[test]
    fn a_number_ends_where_its_digits_do() {
        assert_eq!(number("-1.5e-3 m").as_deref(), Some("-1.5e-3"));
        assert_eq!(number(".5").as_deref(), Some(".5"));
        assert_eq!(number("3. Then").as_deref(), Some("3"));
        assert_eq!(number("2eggs").as_deref(), Some("2"));
        assert_eq!(number("-e5"), None);
    }

    #[test]
    fn an_error_is_allowed_in_a_measure_but_not_in_a_count() {
        let within = |absolute| Tolerance {
            absolute: Some(absolute),
            ..Tolerance::default()
        };
        assert!(is_close_text("0.1", "0.11", &within(0.01)));
        assert!(!is_close_text("0.1", "0.111", &within(0.01)));
        assert!(!is_close_text("100", "101", &within(2.0)));
    }
}
