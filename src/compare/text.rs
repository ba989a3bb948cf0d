//! Compares two outputs under a tolerance, in one linear pass.

use super::{
    letters::{CharOrByte, Letter, letters},
    numbers::{is_close_text, leading_number},
};
use crate::model::Tolerance;

/// A position in each of two outputs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Offsets {
    pub expected: usize,
    pub actual: usize,
}

pub fn same(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    first_difference(expected, actual, tolerance).is_none()
}

/// The bytes at which the two first differ in a way that counts.
pub fn first_difference(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> Option<Offsets> {
    if expected == actual {
        return None;
    }
    let wanted = letters(expected, tolerance);
    let given = letters(actual, tolerance);
    let matched = matching_start(&wanted, &given, tolerance);
    if matched.expected == wanted.len() && matched.actual == given.len() {
        return None;
    }
    let in_expected = byte_of(matched.expected, &wanted, expected);
    let in_actual = byte_of(matched.actual, &given, actual);
    // Where one text ends, white space that both have is not yet the difference.
    let shared = shared_space(&expected[in_expected..], &actual[in_actual..]);
    Some(Offsets {
        expected: in_expected + shared,
        actual: in_actual + shared,
    })
}

/// How many letters of each agree. The two can differ, since `0.50` may match `0.5`.
fn matching_start(expected: &[Letter], actual: &[Letter], tolerance: &Tolerance) -> Offsets {
    let mut at = Offsets::default();
    while at.expected < expected.len() && at.actual < actual.len() {
        if tolerance.allows_error()
            && let Some(wanted) = leading_number(&expected[at.expected..])
            && let Some(given) = leading_number(&actual[at.actual..])
        {
            if !is_close_text(&wanted, &given, tolerance) {
                break;
            }
            at.expected += wanted.len();
            at.actual += given.len();
        } else if expected[at.expected].symbol == actual[at.actual].symbol {
            at.expected += 1;
            at.actual += 1;
        } else {
            break;
        }
    }
    at
}

/// Where a letter starts in its output. Past the last one, it is where that one ends.
fn byte_of(index: usize, letters: &[Letter], output: &[u8]) -> usize {
    if let Some(letter) = letters.get(index) {
        return letter.at as usize;
    }
    let Some(last) = letters.last() else {
        return 0;
    };
    (last.at as usize + 1..output.len())
        .find(|&at| starts_a_character(output[at]))
        .unwrap_or(output.len())
}

/// In UTF-8, the later bytes of a character all begin with the bits `10`.
pub fn starts_a_character(byte: u8) -> bool {
    byte >> 6 != 0b10
}

fn shared_space(one: &[u8], other: &[u8]) -> usize {
    one.iter()
        .zip(other)
        .take_while(|(a, b)| a == b && a.is_ascii_whitespace())
        .count()
}

/// The text as the tolerance sees it, for lining up the lines of a diff.
pub fn canonical(output: &[u8], tolerance: &Tolerance) -> Vec<CharOrByte> {
    let letters = letters(output, tolerance);
    letters.into_iter().map(|letter| letter.symbol).collect()
}

#[cfg(test)]
mod tests {
    use super::{Offsets, first_difference, same};
    use crate::model::{Ignore, Tolerance};

    fn forgives(ignore: Ignore, expected: &str, actual: &str) -> bool {
        let tolerance = Tolerance::default().and(&[ignore]);
        same(expected.as_bytes(), actual.as_bytes(), &tolerance)
    }

    #[test]
    fn each_tolerance_forgives_its_own_difference_and_no_more() {
        assert!(forgives(Ignore::Accents, "não", "nao"));
        assert!(!forgives(Ignore::Accents, "não", "Nao"));
        assert!(forgives(Ignore::Spacing, "a b", "a \t b"));
        assert!(!forgives(Ignore::Spacing, "a b", "ab"));
        assert!(forgives(Ignore::LineEndings, "a\nb\n", "a\r\nb\r"));
        assert!(!forgives(Ignore::FinalNewline, "a", "a\n\n"));
    }

    #[test]
    fn a_gap_between_digits_always_counts() {
        assert!(forgives(Ignore::Whitespace, "x = 1 2", "x=1\n2"));
        assert!(!forgives(Ignore::Whitespace, "1 23", "12 3"));
    }

    #[test]
    fn a_difference_is_placed_in_the_original_texts() {
        let tolerance = Tolerance::default().and(&[Ignore::Accents]);
        let at = first_difference("é 1".as_bytes(), b"e 2", &tolerance);
        assert_eq!(
            at,
            Some(Offsets {
                expected: 3,
                actual: 2
            })
        );
    }
}
