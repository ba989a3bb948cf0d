//! Compares two outputs under a tolerance, in one linear pass.

use crate::model::{Ignore, Tolerance};
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// A character as the tolerance sees it, or `None` for a byte that is not UTF-8; and where it was.
#[derive(Clone, Copy)]
struct Unit {
    letter: Result<char, u8>,
    at: u32,
}

impl Unit {
    fn is(&self, test: impl Fn(char) -> bool) -> bool {
        self.letter.is_ok_and(test)
    }
}

fn is_blank(c: char) -> bool {
    c == ' ' || c == '\t'
}

fn units(bytes: &[u8], tolerance: &Tolerance) -> Vec<Unit> {
    let ignores = |kind: Ignore| tolerance.ignore.contains(&kind);
    let (case, accents, spacing) = (
        ignores(Ignore::Case),
        ignores(Ignore::Accents),
        ignores(Ignore::Spacing),
    );
    let (endings, trailing, whitespace) = (
        ignores(Ignore::LineEndings),
        ignores(Ignore::TrailingSpace),
        ignores(Ignore::Whitespace),
    );
    let mut units: Vec<Unit> = Vec::with_capacity(bytes.len());
    let trim = |units: &mut Vec<Unit>| while units.pop_if(|last| last.is(is_blank)).is_some() {};
    let push = |units: &mut Vec<Unit>, c: char, at: u32| {
        let after =
            |units: &[Unit], test: fn(char) -> bool| units.last().is_some_and(|last| last.is(test));
        let unit = |c: char| Unit { letter: Ok(c), at };
        if whitespace {
            // A gap between digits stays: "1 23" and "12 3" are different answers.
            if c.is_whitespace() {
                return units.extend(after(units, |c| c.is_ascii_digit()).then(|| unit(' ')));
            }
            units.pop_if(|last| last.is(is_blank) && !c.is_ascii_digit());
        }
        match c {
            c if accents && is_combining_mark(c) && after(units, char::is_alphabetic) => {}
            '\r' if endings && bytes.get(at as usize + 1) == Some(&b'\n') => {}
            c if spacing && is_blank(c) => {
                units.extend((!after(units, is_blank)).then(|| unit(' ')))
            }
            '\n' | '\r' => {
                if trailing {
                    trim(units);
                }
                units.push(unit(if endings { '\n' } else { c }));
            }
            c if case => units.extend(c.to_lowercase().map(unit)),
            c => units.push(unit(c)),
        }
    };
    let mut at = 0;
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match accents && !c.is_ascii() {
                true => decompose_canonical(c, |part| push(&mut units, part, at)),
                false => push(&mut units, c, at),
            }
            at += c.len_utf8() as u32;
        }
        for &byte in chunk.invalid() {
            units.push(Unit {
                letter: Err(byte),
                at,
            });
            at += 1;
        }
    }
    if trailing || whitespace {
        trim(&mut units);
    }
    if ignores(Ignore::FinalNewline) {
        units.pop_if(|last| last.is(|c| c == '\n'));
    }
    units
}

/// Where the two first differ in a way that counts: a byte offset in each.
pub fn first_difference(
    expected: &[u8],
    actual: &[u8],
    tolerance: &Tolerance,
) -> Option<(usize, usize)> {
    if expected == actual {
        return None;
    }
    let (left, right) = (units(expected, tolerance), units(actual, tolerance));
    let (mut l, mut r) = (&left[..], &right[..]);
    let has_error = tolerance.absolute.is_some() || tolerance.relative.is_some();
    while !(l.is_empty() && r.is_empty()) {
        let numbers = has_error.then(|| number(l).zip(number(r))).flatten();
        let steps = match (numbers, l.first(), r.first()) {
            (Some((a, b)), ..) => is_close_text(&a, &b, tolerance).then_some((a.len(), b.len())),
            (None, Some(a), Some(b)) if a.letter == b.letter => Some((1, 1)),
            _ => None,
        };
        let Some(steps) = steps else {
            let (a, b) = (offset(&left, l, expected), offset(&right, r, actual));
            // Where one text ends, white space that both have is not yet the difference.
            let shared = expected[a..]
                .iter()
                .zip(&actual[b..])
                .take_while(|(x, y)| x == y && x.is_ascii_whitespace());
            let shared = shared.count();
            return Some((a + shared, b + shared));
        };
        (l, r) = (&l[steps.0..], &r[steps.1..]);
    }
    None
}

/// Where the `rest` of the units starts; with none left, just after the last character that counts.
fn offset(all: &[Unit], rest: &[Unit], bytes: &[u8]) -> usize {
    let after = |last: &Unit| {
        (last.at as usize + 1..bytes.len())
            .find(|&at| bytes[at] & 0xc0 != 0x80)
            .unwrap_or(bytes.len())
    };
    rest.first()
        .map_or_else(|| all.last().map_or(0, after), |unit| unit.at as usize)
}

pub fn same(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    first_difference(expected, actual, tolerance).is_none()
}

/// The text as the tolerance sees it, for lining up the lines of a diff.
pub fn canonical(bytes: &[u8], tolerance: &Tolerance) -> Vec<Result<char, u8>> {
    units(bytes, tolerance)
        .into_iter()
        .map(|unit| unit.letter)
        .collect()
}

/// The decimal number that starts here, if one does.
fn number(units: &[Unit]) -> Option<String> {
    let is = |at: usize, set: &str| {
        units
            .get(at)
            .is_some_and(|unit| unit.is(|c| set.contains(c)))
    };
    let digits = |from: usize| (from..).find(|&at| !is(at, "0123456789")).unwrap_or(from);
    let start = usize::from(is(0, "-"));
    let mut end = digits(start);
    if is(end, ".") && digits(end + 1) > end + 1 {
        end = digits(end + 1);
    }
    let exponent = end + 1 + usize::from(is(end + 1, "+-"));
    if end > start && is(end, "eE") && digits(exponent) > exponent {
        end = digits(exponent);
    }
    (end > start).then(|| {
        units[..end]
            .iter()
            .filter_map(|unit| unit.letter.ok())
            .collect()
    })
}

/// Two whole numbers must be equal: a count that is off by one is not a rounding error.
fn is_close_text(expected: &str, actual: &str, tolerance: &Tolerance) -> bool {
    let is_whole = |text: &str| !text.contains(['.', 'e', 'E']);
    let close = || {
        expected
            .parse()
            .ok()
            .zip(actual.parse().ok())
            .is_some_and(|(a, b)| is_close(a, b, tolerance))
    };
    expected == actual || (!(is_whole(expected) && is_whole(actual)) && close())
}

pub fn is_close(expected: f64, actual: f64, tolerance: &Tolerance) -> bool {
    let allowed = tolerance
        .absolute
        .unwrap_or(0.0)
        .max(tolerance.relative.unwrap_or(0.0) * expected.abs());
    // Decimals are not exact in binary, and 0.11 has to be within 0.01 of 0.1.
    let slack = if allowed > 0.0 {
        4.0 * f64::EPSILON * expected.abs().max(actual.abs())
    } else {
        0.0
    };
    expected.is_finite() && actual.is_finite() && (expected - actual).abs() <= allowed + slack
}
