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

/// Whether two outputs are equal, but for what the tolerance forgives.
pub fn same(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    first_difference(expected, actual, tolerance).is_none()
}

/// Returns the byte of each output at which they first differ in a way that counts, or `None` if
/// they do not.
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
    let in_expected = offset_of_letter(matched.expected, &wanted, expected);
    let in_actual = offset_of_letter(matched.actual, &given, actual);
    // Where one text ends, white space that both have is not yet the difference.
    let common_space = common_leading_space(&expected[in_expected..], &actual[in_actual..]);
    Some(Offsets {
        expected: in_expected + common_space,
        actual: in_actual + common_space,
    })
}

/// Counts the letters at the start of each output that agree. The two counts can differ, since
/// `0.50` may match `0.5`.
fn matching_start(expected: &[Letter], actual: &[Letter], tolerance: &Tolerance) -> Offsets {
    let mut matched = Offsets::default();
    while matched.expected < expected.len() && matched.actual < actual.len() {
        if tolerance.allows_error()
            && let Some(wanted) = leading_number(&expected[matched.expected..])
            && let Some(given) = leading_number(&actual[matched.actual..])
        {
            if !is_close_text(&wanted, &given, tolerance) {
                break;
            }
            matched.expected += wanted.len();
            matched.actual += given.len();
        } else if expected[matched.expected].symbol == actual[matched.actual].symbol {
            matched.expected += 1;
            matched.actual += 1;
        } else {
            break;
        }
    }
    matched
}

/// Returns the byte of `output` at which the letter at `index` starts. For an index past the last
/// letter, returns where that letter ends.
fn offset_of_letter(index: usize, letters: &[Letter], output: &[u8]) -> usize {
    if let Some(letter) = letters.get(index) {
        return letter.offset as usize;
    }
    let Some(last) = letters.last() else {
        return 0;
    };
    (last.offset as usize + 1..output.len())
        .find(|&offset| starts_a_character(output[offset]))
        .unwrap_or(output.len())
}

/// Whether the byte starts a UTF-8 character. The later bytes of one all begin with the bits `10`.
pub fn starts_a_character(byte: u8) -> bool {
    byte >> 6 != 0b10
}

/// Counts the bytes of identical white space that both texts start with.
fn common_leading_space(one: &[u8], other: &[u8]) -> usize {
    one.iter()
        .zip(other)
        .take_while(|(a, b)| a == b && a.is_ascii_whitespace())
        .count()
}

/// Returns the text as the tolerance sees it, for lining up the lines of a diff.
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
        let offsets = first_difference("é 1".as_bytes(), b"e 2", &tolerance);
        assert_eq!(
            offsets,
            Some(Offsets {
                expected: 3,
                actual: 2
            })
        );
    }
}
