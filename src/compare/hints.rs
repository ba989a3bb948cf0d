//! Names the likely cause of a difference, where one simple cause explains it.

use super::text::{first_difference, same};
use crate::calls::Value;
use crate::model::{Hint, Ignore, Tolerance, text::pattern};
use unicode_normalization::UnicodeNormalization;

/// Characters that are easily taken for one another.
const LOOK_ALIKES: [&str; 22] = [
    "♡♥❤",
    "♢♦◊",
    "♣♧",
    "♠♤",
    "-–—−‐",
    "'’‘´`",
    "\"“”",
    "º°",
    "x×",
    "0O",
    "1lI|",
    "aа",
    "eе",
    "oоο",
    "cс",
    "pр",
    "AАΑ",
    "HНΗ",
    "MМΜ",
    "TТΤ",
    ":：",
    "µμ",
];

/// If the outputs differ only in presentation, what kind.
pub fn presentation(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> Option<Hint> {
    if !same(expected, actual, &tolerance.loose()) {
        // Accents written in Windows-1252, or UTF-8 that was read as it and written again.
        let windows = encoding_rs::WINDOWS_1252;
        let mended = match str::from_utf8(actual) {
            Ok(text) => windows.encode(text).0.into_owned(),
            Err(_) => windows
                .decode_without_bom_handling(actual)
                .0
                .into_owned()
                .into_bytes(),
        };
        let spaced = tolerance.and(&[Ignore::Whitespace, Ignore::Case]);
        return (!expected.is_ascii() && same(expected, &mended, &spaced))
            .then_some(Hint::AccentEncoding);
    }
    if is_reshaped(expected, actual, tolerance) {
        return None;
    }
    let composed = |bytes: &[u8]| String::from_utf8_lossy(bytes).nfc().collect::<String>();
    let lines = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
    let newline = if expected.ends_with(b"\n") {
        Hint::MissingFinalNewline
    } else {
        Hint::ExtraFinalNewline
    };
    let kinds = [
        (Ignore::FinalNewline, newline),
        (Ignore::LineEndings, Hint::LineEndings),
        (Ignore::TrailingSpace, Hint::TrailingSpace),
        (Ignore::Case, Hint::LetterCase),
        (
            Ignore::Accents,
            if composed(expected) == composed(actual) {
                Hint::AccentEncoding
            } else {
                Hint::Accents
            },
        ),
        (
            Ignore::Whitespace,
            if lines(expected) == lines(actual) {
                Hint::Spacing
            } else {
                Hint::LineBreaks
            },
        ),
    ];
    let only = kinds
        .into_iter()
        .find(|(kind, _)| same(expected, actual, &tolerance.and(&[*kind])));
    Some(only.map_or(Hint::Presentation, |(_, hint)| hint))
}

/// Whether the same characters draw another shape, as a triangle upside down does: neither the
/// words nor the lines agree.
pub fn is_reshaped(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    let by_word = tolerance.and(&[Ignore::Case, Ignore::Accents]);
    let words_agree = same(
        &one_word_a_line(expected),
        &one_word_a_line(actual),
        &by_word,
    );
    let want = inked_lines(expected);
    let got = inked_lines(actual);
    let loose = tolerance.loose();
    let lines_agree = want.len() == got.len()
        && want
            .iter()
            .zip(&got)
            .all(|(want, got)| same(want, got, &loose));
    same(expected, actual, &loose) && !words_agree && !lines_agree
}

fn one_word_a_line(text: &[u8]) -> Vec<u8> {
    String::from_utf8_lossy(text)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join("\n")
        .into_bytes()
}

fn inked_lines(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.split(|&byte| byte == b'\n' || byte == b'\r');
    lines.filter(|line| !line.trim_ascii().is_empty()).collect()
}

pub fn wrong(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> Option<Hint> {
    let (Ok(want), Ok(got)) = (str::from_utf8(expected), str::from_utf8(actual)) else {
        return str::from_utf8(expected).is_ok().then_some(Hint::NotUtf8);
    };
    let is_control =
        |c: char| (c.is_control() && !c.is_whitespace()) || "\u{feff}\u{200b}".contains(c);
    let (at_want, at_got) = first_difference(expected, actual, &tolerance.loose())?;
    if got.trim().is_empty() {
        return Some(Hint::NoOutput);
    }
    if got.contains(is_control) && !want.contains(is_control) {
        return Some(Hint::ControlCharacters);
    }
    let pair = want[at_want..]
        .chars()
        .next()
        .zip(got[at_got..].chars().next());
    let alike = |&(a, b): &(char, char)| {
        LOOK_ALIKES
            .iter()
            .any(|group| group.contains(a) && group.contains(b))
    };
    // Two suits or letters may be mixed up by logic too, so the swap has to explain a whole line.
    let line_at = |text: &str, at: usize| {
        text[at..]
            .lines()
            .next()
            .unwrap_or("")
            .chars()
            .map(look)
            .collect::<String>()
    };
    if let Some((a, b)) = pair.filter(alike).filter(|_| {
        same(
            line_at(want, at_want).as_bytes(),
            line_at(got, at_got).as_bytes(),
            &tolerance.loose(),
        )
    }) {
        let name = |c: char| format!("{c} (U+{:04X})", u32::from(c));
        return Some(Hint::LookAlike {
            expected: name(a),
            actual: name(b),
        });
    }
    numbers(number_around(want, at_want), number_around(got, at_got))
        .or_else(|| lines(want, got, tolerance))
}

fn look(c: char) -> char {
    LOOK_ALIKES
        .iter()
        .find(|group| group.contains(c))
        .and_then(|group| group.chars().next())
        .unwrap_or(c)
}

/// The number that holds the offset, or ends just before it.
fn number_around(text: &str, at: usize) -> &str {
    let at =
        text[..at]
            .trim_end()
            .len()
            .max(if text[at..].starts_with(|c: char| c.is_ascii_digit()) {
                at
            } else {
                0
            });
    let start = text[..at]
        .trim_end_matches(|c: char| c.is_ascii_digit() || "-.,".contains(c))
        .len();
    let found =
        pattern(r"^-?[0-9]{1,40}([.,][0-9]{1,40})?").and_then(|number| number.find(&text[start..]));
    found.map_or("", |number| number.as_str())
}

fn numbers(want: &str, got: &str) -> Option<Hint> {
    let value = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    let places = |text: &str| {
        text.split_once(['.', ','])
            .map_or(0, |(_, fraction)| fraction.len() as i32)
    };
    let (a, b, expected, actual) = (value(want)?, value(got)?, want.to_string(), got.to_string());
    match () {
        _ if want == got => None,
        _ if a == b && got.contains(',') && want.contains('.') => Some(Hint::DecimalComma),
        _ if a == b => Some(Hint::NumberForm { expected, actual }),
        _ if places(want) > 0 && places(got) > 0 && places(want) != places(got) => ((a - b).abs()
            <= 10_f64.powi(-places(want).min(places(got))))
        .then_some(Hint::Rounding { expected, actual }),
        _ => None,
    }
}

fn lines(want: &str, got: &str, tolerance: &Tolerance) -> Option<Hint> {
    let plain = |text: &str| -> Vec<_> {
        let lines = text
            .lines()
            .map(|line| super::text::canonical(line.as_bytes(), &tolerance.loose()));
        lines.filter(|line| !line.is_empty()).collect()
    };
    let (mut want, mut got) = (plain(want), plain(got));
    let mut rest = got.iter();
    if got.len() > want.len() && want.iter().all(|line| rest.any(|other| other == line)) {
        return Some(Hint::ExtraLines);
    }
    let is_prompt = |before: &[Result<char, u8>]| {
        before
            .last()
            .is_none_or(|last| last.is_ok_and(|c| ":?>=)".contains(c)))
    };
    let after_prompt =
        |(ours, theirs): (&Vec<_>, &Vec<_>)| theirs.strip_suffix(&ours[..]).is_some_and(is_prompt);
    if got.len() == want.len() && want.iter().zip(&got).all(after_prompt) {
        return Some(Hint::Prompt);
    }
    if want.starts_with(&got) {
        return Some(Hint::StopsEarly);
    }
    want.sort();
    got.sort();
    (want == got).then_some(Hint::LineOrder)
}

pub fn wrong_value(expected: &Value, actual: &Value, printed: &[u8]) -> Option<Hint> {
    let shown = expected
        .as_str()
        .map_or_else(|| expected.to_string(), String::from);
    match (expected, actual) {
        (_, Value::None)
            if !shown.is_empty() && String::from_utf8_lossy(printed).contains(&shown) =>
        {
            Some(Hint::PrintedNotReturned)
        }
        (_, Value::None) => Some(Hint::NoReturn),
        (Value::None, _) => None,
        // Of a wrong number, the type is the least of it.
        (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_))
            if shown.parse::<f64>() != actual.to_string().parse() =>
        {
            None
        }
        (Value::Str(a), Value::Str(b)) if !b.is_empty() => {
            wrong(a.as_bytes(), b.as_bytes(), &Tolerance::default())
                .filter(|hint| matches!(hint, Hint::LookAlike { .. }))
        }
        _ if expected.type_name() == actual.type_name() => None,
        _ => Some(Hint::WrongType {
            expected: expected.type_name().into(),
            actual: actual.type_name().into(),
        }),
    }
}
