//! Hints for numbers that are wrong in one recognisable way.

use crate::model::{Hint, text::shorten};

/// A number this large, and this many times any that is expected, was hardly computed on purpose.
const LEAST_GARBAGE: f64 = 20_000.0;
const GARBAGE_RATIO: f64 = 500.0;
/// The relative error up to which a decimal number is nearly right.
const NEARLY: f64 = 1e-4;
const LONGEST_NUMBER: usize = 30;

/// An expected number and the one in its place, as they are written.
pub struct NumberPair<'a> {
    pub expected: &'a str,
    pub actual: &'a str,
}

/// The ways in which one number can be wrong.
#[derive(Clone, Copy, PartialEq)]
enum Slip {
    OneMore,
    OneLess,
    Sign,
    Truncated,
    Imprecise,
}

/// Describes the pairs whose numbers differ, if one slip accounts for them all.
pub fn for_wrong_numbers(pairs: &[NumberPair]) -> Option<Hint> {
    let wrong = Vec::from_iter(pairs.iter().filter(|it| it.expected != it.actual));
    let first = wrong.first()?;
    let slip = slip_in(first)?;
    if wrong.iter().any(|pair| slip_in(pair) != Some(slip)) {
        return None;
    }
    let expected = shorten(first.expected, LONGEST_NUMBER);
    let actual = shorten(first.actual, LONGEST_NUMBER);
    Some(match slip {
        Slip::OneMore => Hint::OneTooHigh,
        Slip::OneLess => Hint::OneTooLow,
        Slip::Sign => Hint::WrongSign { expected, actual },
        Slip::Truncated => Hint::Truncated { expected, actual },
        Slip::Imprecise => Hint::Imprecise { expected, actual },
    })
}

fn slip_in(pair: &NumberPair) -> Option<Slip> {
    if pair.expected.trim_start_matches('-') == pair.actual.trim_start_matches('-') {
        return Some(Slip::Sign);
    }
    if let (Ok(expected), Ok(actual)) = (pair.expected.parse::<i128>(), pair.actual.parse::<i128>())
    {
        return match actual.checked_sub(expected)? {
            1 => Some(Slip::OneMore),
            -1 => Some(Slip::OneLess),
            _ => None,
        };
    }
    let expected: f64 = pair.expected.parse().ok()?;
    let actual: f64 = pair.actual.parse().ok()?;
    if expected.fract() == 0.0 || expected == actual {
        None
    } else if actual == expected.trunc() {
        Some(Slip::Truncated)
    } else {
        ((actual - expected).abs() <= NEARLY * expected.abs()).then_some(Slip::Imprecise)
    }
}

/// Finds a printed number that is far larger than every expected one.
pub fn for_garbage(expected: &[&str], actual: &[&str]) -> Option<Hint> {
    let sizes = expected.iter().filter_map(|number| size_of(number));
    let bound = LEAST_GARBAGE.max(GARBAGE_RATIO * sizes.fold(0.0, f64::max));
    let number = actual.iter().find(|number| size_of(number) > Some(bound))?;
    let number = shorten(number, LONGEST_NUMBER);
    Some(Hint::GarbageNumber { number })
}

fn size_of(number: &str) -> Option<f64> {
    number.parse().ok().map(f64::abs)
}

#[cfg(test)]
mod tests {
    use super::{Hint, NumberPair, for_garbage, for_wrong_numbers};

    fn hint(expected: &str, actual: &str) -> Option<Hint> {
        let pairs = expected.split(' ').zip(actual.split(' '));
        let pairs = pairs.map(|(expected, actual)| NumberPair { expected, actual });
        for_wrong_numbers(&Vec::from_iter(pairs))
    }

    #[test]
    fn one_slip_has_to_account_for_every_wrong_number() {
        assert_eq!(hint("1 5 9", "2 5 10"), Some(Hint::OneTooHigh));
        assert_eq!(hint("0", "-1"), Some(Hint::OneTooLow));
        assert_eq!(hint("1 5", "2 4"), None);
        assert_eq!(hint("1 5", "2 50"), None);
    }

    #[test]
    fn a_decimal_may_have_lost_its_sign_its_fraction_or_its_precision() {
        assert!(matches!(hint("0.5", "-0.5"), Some(Hint::WrongSign { .. })));
        assert!(matches!(hint("2.50", "2.00"), Some(Hint::Truncated { .. })));
        assert!(matches!(
            hint("9.123456", "9.123457"),
            Some(Hint::Imprecise { .. })
        ));
        assert_eq!(hint("2.50", "2.40"), None);
    }

    #[test]
    fn a_large_number_is_garbage_only_beside_small_ones() {
        assert!(for_garbage(&["3"], &["32764"]).is_some());
        assert!(for_garbage(&["30000"], &["32764"]).is_none());
    }
}
