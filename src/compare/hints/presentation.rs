//! Whether two outputs differ only in how they are written, and in which way.
//!
//! This decides a verdict too: an output with such a hint is `presentation`, and any other is
//! `wrong`.

use crate::compare::{excerpt::count_line_breaks, text::same};
use crate::model::{Hint, Ignore, Tolerance};
use encoding_rs::WINDOWS_1252;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// Names the way in which two outputs differ in presentation. Returns `None` if they differ in more
/// than that.
pub fn for_presentation(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> Option<Hint> {
    if !same(expected, actual, &tolerance.loose()) {
        return has_garbled_accents(expected, actual, tolerance).then_some(Hint::AccentEncoding);
    }
    if is_reshaped(expected, actual, tolerance) {
        return None;
    }
    // From the narrowest difference to the widest.
    let differences = [
        Ignore::FinalNewline,
        Ignore::LineEndings,
        Ignore::TrailingSpace,
        Ignore::Case,
        Ignore::Accents,
        Ignore::Whitespace,
    ];
    let only_difference = differences
        .into_iter()
        .find(|&ignore| same(expected, actual, &tolerance.and(&[ignore])));
    Some(match only_difference {
        Some(Ignore::FinalNewline) if expected.ends_with(b"\n") => Hint::MissingFinalNewline,
        Some(Ignore::FinalNewline) => Hint::ExtraFinalNewline,
        Some(Ignore::LineEndings) => Hint::LineEndings,
        Some(Ignore::TrailingSpace) => Hint::TrailingSpace,
        Some(Ignore::Case) => Hint::LetterCase,
        Some(Ignore::Accents) if composed(expected) == composed(actual) => Hint::AccentEncoding,
        Some(Ignore::Accents) => Hint::Accents,
        Some(Ignore::Whitespace) if have_as_many_lines(expected, actual) => Hint::Spacing,
        Some(Ignore::Whitespace) => Hint::LineBreaks,
        _ => Hint::Presentation,
    })
}

/// The last line break is left out of the count. If it were all that differed, its own hint would
/// have been given.
fn have_as_many_lines(expected: &[u8], actual: &[u8]) -> bool {
    let expected = expected.strip_suffix(b"\n").unwrap_or(expected);
    let actual = actual.strip_suffix(b"\n").unwrap_or(actual);
    count_line_breaks(expected) == count_line_breaks(actual)
}

/// Whether the output is right but for its encoding: it is Windows-1252, or UTF-8 that was misread
/// as Windows-1252 and encoded again (`nÃ£o` for `não`).
fn has_garbled_accents(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    if expected.is_ascii() {
        return false;
    }
    let mended = match str::from_utf8(actual) {
        Ok(twice_encoded) => WINDOWS_1252.encode(twice_encoded).0.into_owned(),
        Err(_) => WINDOWS_1252
            .decode_without_bom_handling(actual)
            .0
            .as_bytes()
            .to_vec(),
    };
    same(
        expected,
        &mended,
        &tolerance.and(&[Ignore::Whitespace, Ignore::Case]),
    )
}

/// Returns the text with each letter and its accent as one character (NFC).
fn composed(text: &[u8]) -> String {
    String::from_utf8_lossy(text).nfc().collect()
}

/// Whether the same characters draw another shape, as a triangle upside down does: neither the
/// words nor the lines agree.
pub fn is_reshaped(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    same(expected, actual, &tolerance.loose())
        && !words_agree(expected, actual, tolerance)
        && !lines_agree(expected, actual, tolerance)
}

fn words_agree(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    let tolerance = tolerance.and(&[Ignore::Case, Ignore::Accents]);
    same(
        &one_word_a_line(expected),
        &one_word_a_line(actual),
        &tolerance,
    )
}

fn one_word_a_line(text: &[u8]) -> Vec<u8> {
    String::from_utf8_lossy(text)
        .split_whitespace()
        .join("\n")
        .into_bytes()
}

fn lines_agree(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    let loose = tolerance.loose();
    let expected = lines_with_text(expected);
    let actual = lines_with_text(actual);
    expected.len() == actual.len()
        && expected
            .iter()
            .zip(&actual)
            .all(|(a, b)| same(a, b, &loose))
}

fn lines_with_text(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.split(|&byte| byte == b'\n' || byte == b'\r');
    lines.filter(|line| !line.trim_ascii().is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::for_presentation;
    use crate::model::{Hint, Tolerance};

    fn hint(expected: &str, actual: &str) -> Option<Hint> {
        for_presentation(
            expected.as_bytes(),
            actual.as_bytes(),
            &Tolerance::default(),
        )
    }

    #[test]
    fn the_narrowest_difference_is_named() {
        assert_eq!(hint("a b\n", "a b"), Some(Hint::MissingFinalNewline));
        assert_eq!(hint("a b\n", "a b \n"), Some(Hint::TrailingSpace));
        assert_eq!(hint("a b\n", "a  b\n"), Some(Hint::Spacing));
        assert_eq!(hint("a b\n", "a\nb\n"), Some(Hint::LineBreaks));
        assert_eq!(hint("a b\n", "A  b\n"), Some(Hint::Presentation));
        assert_eq!(hint("não\n", "nÃ£o\n"), Some(Hint::AccentEncoding));
    }

    #[test]
    fn a_triangle_upside_down_is_a_wrong_answer() {
        assert_eq!(hint("*\n**\n***\n", "***\n**\n*\n"), None);
    }
}
