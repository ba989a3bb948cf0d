//! Finds the words that differ between two lines, so that they can stand out.
//!
//! A line is cut into tokens: each run of letters and digits is one, and so is every other byte.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use std::ops::Range;

/// The cost of comparing grows with the square of the length.
const MOST_TOKENS: usize = 1500;

/// The bytes of each line that the other lacks.
#[derive(Default)]
pub struct ChangedWords {
    pub expected: Vec<Range<usize>>,
    pub actual: Vec<Range<usize>>,
}

impl ChangedWords {
    /// Finds the words that differ between two lines, either of which may be missing.
    pub fn between(expected: Option<&[u8]>, actual: Option<&[u8]>) -> ChangedWords {
        match expected.zip(actual) {
            Some((expected, actual)) => compare(&tokens(expected), &tokens(actual)),
            None => ChangedWords {
                expected: whole_if_blank(expected),
                actual: whole_if_blank(actual),
            },
        }
    }
}

/// Marks the whole of a blank line, and nothing of any other. A blank line that only one side has
/// could not be seen otherwise.
fn whole_if_blank(line: Option<&[u8]>) -> Vec<Range<usize>> {
    let mut marked = Vec::new();
    if let Some(line) = line
        && line.trim_ascii().is_empty()
    {
        marked.push(0..line.len());
    }
    marked
}

fn tokens(line: &[u8]) -> Vec<&[u8]> {
    line.chunk_by(|&a, &b| is_in_a_word(a) && is_in_a_word(b))
        .take(MOST_TOKENS)
        .collect()
}

fn is_in_a_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}

fn compare(expected: &[&[u8]], actual: &[&[u8]]) -> ChangedWords {
    let steps = steps(expected, actual);
    let mut changed = ChangedWords::default();
    for (index, step) in steps.iter().enumerate() {
        // A lone space between two changes is not worth showing as common.
        let is_inner = index > 0 && index + 1 < steps.len();
        let joins_two_changes = is_inner && expected[step.old_range()] == [b" "];
        if step.tag() != DiffTag::Equal || joins_two_changes {
            changed.expected.push(bytes_of(expected, step.old_range()));
            changed.actual.push(bytes_of(actual, step.new_range()));
        }
    }
    changed
}

fn steps(expected: &[&[u8]], actual: &[&[u8]]) -> Vec<DiffOp> {
    if !have_one_shape(expected, actual) {
        return capture_diff_slices(Algorithm::Myers, expected, actual);
    }
    // Paired with its index, a token can match only the one opposite. So two swapped numbers are
    // two wrong numbers, and not one that has moved.
    let expected = Vec::from_iter(expected.iter().enumerate());
    let actual = Vec::from_iter(actual.iter().enumerate());
    capture_diff_slices(Algorithm::Myers, &expected, &actual)
}

/// Whether the lines have the same spaces and punctuation, with words in the same places.
fn have_one_shape(expected: &[&[u8]], actual: &[&[u8]]) -> bool {
    let mut pairs = expected.iter().zip(actual);
    expected.len() == actual.len()
        && pairs.all(|(a, b)| a == b || (is_in_a_word(a[0]) && is_in_a_word(b[0])))
}

/// Turns a range of a line's tokens into a range of its bytes.
fn bytes_of(tokens: &[&[u8]], range: Range<usize>) -> Range<usize> {
    length(&tokens[..range.start])..length(&tokens[..range.end])
}

fn length(tokens: &[&[u8]]) -> usize {
    tokens.iter().map(|token| token.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::ChangedWords;

    fn marked(expected: &str, actual: &str) -> String {
        let changed = ChangedWords::between(Some(expected.as_bytes()), Some(actual.as_bytes()));
        changed.actual.into_iter().map(|it| &actual[it]).collect()
    }

    #[test]
    fn a_whole_word_is_marked_for_one_wrong_letter() {
        assert_eq!(marked("a média é 7", "a media é 7"), "media");
    }

    #[test]
    fn two_swapped_numbers_are_both_marked_with_the_space_between() {
        assert_eq!(marked("HIT: 1 2 3", "HIT: 1 3 2"), "3 2");
    }
}
