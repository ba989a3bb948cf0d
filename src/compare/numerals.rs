//! When two numbers agree, where only the numbers of an output are compared.

use crate::model::{
    Tolerance,
    text::{Number, number_of},
};

/// A whole number has to be given as one. A decimal may be off by the tolerance.
pub fn is_same_number(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    match (number_of(expected), number_of(actual)) {
        (Some(Number::Decimal(_)), _) if is_all_digits(expected) => expected == actual,
        (Some(Number::Decimal(wanted)), Some(Number::Decimal(given))) => {
            is_close(wanted, given, tolerance)
        }
        (Some(Number::Decimal(wanted)), Some(Number::Whole(given))) => {
            is_close(wanted, given as f64, tolerance)
        }
        (wanted, given) => wanted == given,
    }
}

/// Such a number is a whole one, even if it is too long to be read as one.
fn is_all_digits(numeral: &[u8]) -> bool {
    !numeral.iter().any(|byte| b".eE".contains(byte))
}

fn is_close(expected: f64, actual: f64, tolerance: &Tolerance) -> bool {
    let error = (expected - actual).abs();
    let scale = if expected == 0.0 { 1.0 } else { expected.abs() };
    error <= tolerance.absolute.unwrap_or(0.0) || error / scale < tolerance.relative.unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::is_same_number;
    use crate::model::Tolerance;

    #[test]
    fn a_whole_number_has_to_be_whole_and_a_decimal_only_close() {
        let tolerance = Tolerance {
            relative: Some(0.0001),
            ..Tolerance::default()
        };
        let same =
            |one: &str, other: &str| is_same_number(one.as_bytes(), other.as_bytes(), &tolerance);
        assert!(same("3", "+03") && same("3.0", "3") && same("0.0", "0.00009"));
        assert!(!same("3", "3.0") && !same("3.0", "3.001") && !same("0.0", "0.0001"));
        assert!(!same("100000000000000000001", "100000000000000000002"));
    }
}
