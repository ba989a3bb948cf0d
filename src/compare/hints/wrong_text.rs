//! Hints for an output that is wrong by more than its presentation.

use super::{
    look_alikes::for_look_alike,
    wrong_number::for_wrong_number,
    wrong_words::{for_wrong_words, has_numbers_run_together},
};
use crate::compare::{
    letters::CharOrByte,
    text::{canonical, first_difference},
};
use crate::model::{Hint, Tolerance};

/// The characters that a prompt such as `Age:` ends in.
const PROMPT_ENDINGS: &str = ":?>=)";
/// What `putchar(EOF)` writes.
const EOF_AS_A_BYTE: u8 = 0xff;
const BYTE_ORDER_MARK: char = '\u{feff}';
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Returns the likely cause of a wrong output, or `None` if no simple cause explains it.
pub fn for_wrong_text(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> Option<Hint> {
    let expected = str::from_utf8(expected).ok()?;
    let Ok(actual) = str::from_utf8(actual) else {
        return Some(for_stray_bytes(actual));
    };
    if has_numbers_run_together(expected, actual) {
        return Some(Hint::RunTogether);
    }
    if actual.contains("/n") && actual.replace("/n", "\n").trim() == expected.trim() {
        return Some(Hint::SlashN);
    }
    let offsets = first_difference(expected.as_bytes(), actual.as_bytes(), &tolerance.loose())?;
    if actual.trim().is_empty() {
        return Some(Hint::NoOutput);
    }
    if actual.contains(is_invisible) && !expected.contains(is_invisible) {
        return Some(Hint::ControlCharacters);
    }
    // The hints below tell how much of what is expected is there.
    if expected.trim().is_empty() {
        return None;
    }
    for_look_alike(
        &expected[offsets.expected..],
        &actual[offsets.actual..],
        tolerance,
    )
    .or_else(|| for_wrong_number(expected, actual, offsets))
    .or_else(|| for_wrong_lines(expected, actual, tolerance))
    .or_else(|| for_wrong_words(expected, actual))
}

fn for_stray_bytes(output: &[u8]) -> Hint {
    let mut stray = output.utf8_chunks().flat_map(|chunk| chunk.invalid());
    // Among other junk, that byte is as likely to be junk too.
    let has_other_junk = String::from_utf8_lossy(output).contains(is_invisible);
    if stray.all(|&byte| byte == EOF_AS_A_BYTE) && !has_other_junk {
        return Hint::PrintedEof;
    }
    Hint::NotUtf8
}

fn is_invisible(c: char) -> bool {
    (c.is_control() && !c.is_whitespace()) || c == BYTE_ORDER_MARK || c == ZERO_WIDTH_SPACE
}

/// Returns a hint if the lines are the right ones, with something added, left out or moved.
fn for_wrong_lines(expected: &str, actual: &str, tolerance: &Tolerance) -> Option<Hint> {
    let mut expected = normalised_lines(expected, tolerance);
    let mut actual = normalised_lines(actual, tolerance);
    if actual.len() > expected.len() && holds_in_order(&actual, &expected) {
        return Some(Hint::ExtraLines);
    }
    let mut pairs = expected.iter().zip(&actual);
    if actual.len() == expected.len() && pairs.all(|(wanted, line)| follows_a_prompt(wanted, line))
    {
        return Some(Hint::Prompt);
    }
    if expected.starts_with(&actual) {
        return Some(Hint::StopsEarly);
    }
    expected.sort();
    actual.sort();
    (expected == actual).then_some(Hint::LineOrder)
}

/// Returns the lines that are not blank, without their spacing, letter case and accents.
fn normalised_lines(text: &str, tolerance: &Tolerance) -> Vec<Vec<CharOrByte>> {
    let loose = tolerance.loose();
    text.lines()
        .map(|line| canonical(line.as_bytes(), &loose))
        .filter(|line| !line.is_empty())
        .collect()
}

/// Whether all the `wanted` lines are among `lines`, in order, with any others between them.
fn holds_in_order(lines: &[Vec<CharOrByte>], wanted: &[Vec<CharOrByte>]) -> bool {
    // Each search goes on from where the last one stopped.
    let mut rest = lines.iter();
    wanted.iter().all(|line| rest.any(|other| other == line))
}

/// Whether the line is the wanted one, with at most a prompt before it.
fn follows_a_prompt(wanted: &[CharOrByte], line: &[CharOrByte]) -> bool {
    match line.strip_suffix(wanted) {
        Some([]) => true,
        Some([.., Ok(last)]) => PROMPT_ENDINGS.contains(*last),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::for_wrong_text;
    use crate::model::{Hint, Tolerance};

    fn hint(expected: &str, actual: &str) -> Option<Hint> {
        for_wrong_text(
            expected.as_bytes(),
            actual.as_bytes(),
            &Tolerance::default(),
        )
    }

    #[test]
    fn the_right_lines_in_the_wrong_company_are_recognised() {
        assert_eq!(hint("a\nb\n", "a\ndebug\nb\n"), Some(Hint::ExtraLines));
        assert_eq!(hint("a\nb\n", "Name: a\nb\n"), Some(Hint::Prompt));
        assert_eq!(hint("a\nb\n", "a\n"), Some(Hint::StopsEarly));
        assert_eq!(hint("a\nb\n", "b\na\n"), Some(Hint::LineOrder));
    }

    #[test]
    fn nothing_expected_is_not_said_to_be_all_there() {
        assert_eq!(hint("", "a\n"), None);
        assert_eq!(hint("", "7\n"), None);
    }

    #[test]
    fn a_slash_or_an_eof_is_named_only_where_it_explains_the_output() {
        assert_eq!(hint("a\nb\n", "a/nb/n"), Some(Hint::SlashN));
        assert_ne!(hint("y/n\n", "y/n?\n"), Some(Hint::SlashN));
        let of_bytes = |actual| for_wrong_text(b"ab", actual, &Tolerance::default());
        assert_eq!(of_bytes(b"ab\xff"), Some(Hint::PrintedEof));
        assert_eq!(of_bytes(b"\xff\x00\x08"), Some(Hint::NotUtf8));
    }

    #[test]
    fn a_number_is_hinted_at_only_if_its_value_is_right() {
        assert_eq!(hint("2.5\n", "2,5\n"), Some(Hint::DecimalComma));
        assert!(matches!(
            hint("2\n", "2.0\n"),
            Some(Hint::NumberForm { .. })
        ));
        assert!(matches!(
            hint("0.33\n", "0.3333\n"),
            Some(Hint::Rounding { .. })
        ));
        assert_eq!(hint("0.33\n", "0.34\n"), None);
        assert_eq!(hint("12\n", "112\n"), None);
    }
}
