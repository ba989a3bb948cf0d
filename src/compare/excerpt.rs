//! Cuts a bounded window around a difference, and weaves typed input into a dialogue.
//!
//! An output can be megabytes long. Only this window is kept in a report, and only it is diffed.

use super::text::starts_a_character;
use crate::model::{Blob, Difference, Excerpt, Part, Tolerance};
use std::ops::Range;

const LINES_BEFORE: usize = 40;
const LINES_AFTER: usize = 120;
const BYTES_BEFORE: usize = 3000;
const BYTES_AFTER: usize = 8000;
/// Of a text that is shown beside a failure, with no difference in it.
const BYTES_OF_A_HEAD: usize = 4000;
const LONGEST_CHARACTER: usize = 4;

/// A text to show, with the byte at which it differs.
#[derive(Default)]
pub struct Marked {
    pub text: Vec<u8>,
    pub at: usize,
    /// The stretches of `text` that were typed, not printed.
    pub typed: Vec<Range<usize>>,
}

impl Marked {
    pub fn plain(text: &[u8], at: usize) -> Self {
        Marked {
            text: text.into(),
            at,
            typed: Vec::new(),
        }
    }

    /// The output as a terminal would have shown it. `reads` tells how much of it had been printed
    /// when each line of `stdin` was read.
    pub fn dialogue(stdout: &[u8], at: usize, stdin: &[u8], reads: &[usize]) -> Self {
        let mut marked = Marked::plain(b"", at);
        let mut copied = 0;
        for (&read, line) in reads.iter().zip(stdin.split(|&byte| byte == b'\n')) {
            let read = read.clamp(copied, stdout.len());
            marked.text.extend(&stdout[copied..read]);
            copied = read;

            let start = marked.text.len();
            marked.typed.push(start..start + line.len());
            marked.text.extend(line);
            marked.text.push(b'\n');
            if read <= at {
                marked.at += line.len() + 1;
            }
        }
        marked.text.extend(&stdout[copied..]);
        marked
    }

    pub fn excerpt(&self) -> Excerpt {
        let text = &self.text;
        let at = self.at.min(text.len());
        let start = window_start(text, at);
        let end = window_end(text, at);
        let typed = self
            .typed
            .iter()
            .filter(|typed| typed.start >= start && typed.end <= end)
            .map(|typed| typed.start - start..typed.end - start);
        Excerpt {
            text: Blob::from(&text[start..end]),
            first_line: line_breaks(&text[..start]) + 1,
            at: at - start,
            clipped: start > 0 && text[start - 1] != b'\n',
            more: text[end..].split_inclusive(|&byte| byte == b'\n').count(),
            typed: typed.collect(),
        }
    }
}

/// The start of the earliest line within reach, or a point in this one if it is too long.
fn window_start(text: &[u8], at: usize) -> usize {
    let reach = next_character(text, at.saturating_sub(BYTES_BEFORE)).min(at);
    let mut starts: Vec<usize> = line_starts(text, reach..at).rev().collect();
    if reach == 0 {
        starts.push(0);
    }
    // The first of them is that of the difference's own line.
    starts.truncate(LINES_BEFORE + 1);
    starts.pop().unwrap_or(reach)
}

/// The end of the last line within reach, or a point in this one if it is too long.
fn window_end(text: &[u8], at: usize) -> usize {
    let reach = next_character(text, text.len().min(at + BYTES_AFTER));
    let mut ends: Vec<usize> = line_starts(text, at..reach).collect();
    if reach == text.len() {
        ends.push(reach);
    }
    ends.truncate(LINES_AFTER);
    ends.pop().unwrap_or(reach)
}

/// The position after each line break in the range.
fn line_starts(text: &[u8], range: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
    range.filter(|&at| text[at] == b'\n').map(|at| at + 1)
}

pub fn line_breaks(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

/// `from`, moved on so that it cuts no character in two.
fn next_character(text: &[u8], from: usize) -> usize {
    character_near(text, from).unwrap_or(from)
}

fn character_near(text: &[u8], from: usize) -> Option<usize> {
    (from..text.len())
        .take(LONGEST_CHARACTER)
        .find(|&at| starts_a_character(text[at]))
}

pub fn difference(
    part: Part,
    expected: &Marked,
    actual: &Marked,
    tolerance: &Tolerance,
) -> Difference {
    let before = &actual.text[..actual.at.min(actual.text.len())];
    let on_its_line = before
        .rsplit(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    Difference {
        part,
        line: line_breaks(before) + 1,
        column: String::from_utf8_lossy(on_its_line).chars().count() + 1,
        expected: expected.excerpt(),
        actual: actual.excerpt(),
        tolerance: tolerance.clone(),
    }
}

/// The start of a text, for showing beside a failure.
pub fn head(text: &[u8]) -> Blob {
    match character_near(text, BYTES_OF_A_HEAD) {
        Some(end) => [&text[..end], "…".as_bytes()].concat().into(),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::Marked;

    #[test]
    fn each_line_of_input_follows_its_prompt() {
        let dialogue = Marked::dialogue(b"a? b? 3\n", 6, b"1\n2\n", &[3, 6]);
        assert_eq!(dialogue.text, b"a? 1\nb? 2\n3\n");
        assert_eq!(dialogue.typed, [3..4, 8..9]);
        assert_eq!(dialogue.text[dialogue.at], b'3');
    }

    #[test]
    fn a_window_keeps_the_lines_around_the_difference_and_counts_the_rest() {
        let text = "x\n".repeat(1000);
        let excerpt = Marked::plain(text.as_bytes(), 1000).excerpt();
        assert_eq!(excerpt.first_line, 461);
        assert_eq!(excerpt.more, 380);
    }
}
