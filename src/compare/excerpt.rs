//! Cuts a bounded window around a difference, and weaves typed input into a dialogue.
//!
//! An output can be megabytes long. Only this window is kept in a report, and only it is diffed.

use super::text::starts_a_character;
use crate::model::{Blob, Difference, Excerpt, Matching, Part, Tolerance};
use std::ops::Range;

const LINES_BEFORE: usize = 40;
const LINES_AFTER: usize = 120;
const BYTES_BEFORE: usize = 3000;
const BYTES_AFTER: usize = 8000;
/// How much is kept of a text that is shown beside a failure, with no difference marked in it.
const HEAD_BYTES: usize = 4000;
const LONGEST_CHARACTER: usize = 4;

/// A text to show, with the byte at which it differs.
#[derive(Default)]
pub struct Marked {
    pub text: Vec<u8>,
    /// The byte of `text` at which the difference starts.
    pub offset: usize,
    /// The stretches of `text` that were typed, not printed.
    pub typed: Vec<Range<usize>>,
}

impl Marked {
    pub fn plain(text: &[u8], offset: usize) -> Self {
        Marked {
            text: text.into(),
            offset,
            typed: Vec::new(),
        }
    }

    /// Weaves `stdin` into `stdout`, as a terminal would have shown them. `reads` tells how many
    /// bytes had been printed when each line was read. `offset` is the byte of `stdout` to mark.
    pub fn dialogue(stdout: &[u8], offset: usize, stdin: &[u8], reads: &[usize]) -> Self {
        let mut marked = Marked::plain(b"", offset);
        let mut copied = 0;
        for (&read_offset, line) in reads.iter().zip(stdin.split(|&byte| byte == b'\n')) {
            let read_offset = read_offset.clamp(copied, stdout.len());
            marked.text.extend(&stdout[copied..read_offset]);
            copied = read_offset;

            let start = marked.text.len();
            marked.typed.push(start..start + line.len());
            marked.text.extend(line);
            marked.text.push(b'\n');
            if read_offset <= offset {
                marked.offset += line.len() + 1;
            }
        }
        marked.text.extend(&stdout[copied..]);
        marked
    }

    /// Cuts the window around the marked byte.
    pub fn excerpt(&self) -> Excerpt {
        let text = &self.text;
        let offset = self.offset.min(text.len());
        let start = window_start(text, offset);
        let end = window_end(text, offset);
        let typed = self
            .typed
            .iter()
            .filter(|typed| typed.start >= start && typed.end <= end)
            .map(|typed| typed.start - start..typed.end - start);
        Excerpt {
            text: Blob::from(&text[start..end]),
            first_line: count_line_breaks(&text[..start]) + 1,
            at: offset - start,
            clipped: start > 0 && text[start - 1] != b'\n',
            more: text[end..].split_inclusive(|&byte| byte == b'\n').count(),
            typed: typed.collect(),
        }
    }
}

/// Returns where the window around `offset` starts: at the earliest line that the bounds allow, or
/// within the difference's own line if that is too long.
fn window_start(text: &[u8], offset: usize) -> usize {
    let limit = snap_to_character(text, offset.saturating_sub(BYTES_BEFORE)).min(offset);
    let mut starts: Vec<usize> = line_starts(text, limit..offset).rev().collect();
    if limit == 0 {
        starts.push(0);
    }
    // The first start is that of the difference's own line.
    starts.truncate(LINES_BEFORE + 1);
    starts.pop().unwrap_or(limit)
}

/// Returns where the window around `offset` ends: after the last line that the bounds allow, or
/// within the difference's own line if that is too long.
fn window_end(text: &[u8], offset: usize) -> usize {
    let limit = snap_to_character(text, text.len().min(offset + BYTES_AFTER));
    let mut ends: Vec<usize> = line_starts(text, offset..limit).collect();
    if limit == text.len() {
        ends.push(limit);
    }
    ends.truncate(LINES_AFTER);
    ends.pop().unwrap_or(limit)
}

/// Yields the position after each line break in the range.
fn line_starts(text: &[u8], range: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
    range
        .filter(|&offset| text[offset] == b'\n')
        .map(|offset| offset + 1)
}

pub fn count_line_breaks(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

/// Moves `from` forward, if need be, so that it cuts no character in two.
fn snap_to_character(text: &[u8], from: usize) -> usize {
    next_character_start(text, from).unwrap_or(from)
}

/// Finds the first start of a character at or just after `from`. Returns `None` at the end of the
/// text, or if the bytes there are not UTF-8.
fn next_character_start(text: &[u8], from: usize) -> Option<usize> {
    (from..text.len())
        .take(LONGEST_CHARACTER)
        .find(|&offset| starts_a_character(text[offset]))
}

/// Makes the `Difference` of two marked texts: an excerpt of each, and the line and column in the
/// actual one.
pub fn difference(
    part: Part,
    expected: &Marked,
    actual: &Marked,
    tolerance: &Tolerance,
) -> Difference {
    let before = &actual.text[..actual.offset.min(actual.text.len())];
    let on_its_line = before
        .rsplit(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    Difference {
        part,
        line: count_line_breaks(before) + 1,
        column: String::from_utf8_lossy(on_its_line).chars().count() + 1,
        expected: expected.excerpt(),
        actual: actual.excerpt(),
        tolerance: tolerance.clone(),
        matching: Matching::Text,
    }
}

/// Returns the start of a text, with an ellipsis if there is more, for showing beside a failure.
pub fn head(text: &[u8]) -> Blob {
    match next_character_start(text, HEAD_BYTES) {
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
        assert_eq!(dialogue.text[dialogue.offset], b'3');
    }

    #[test]
    fn a_window_keeps_the_lines_around_the_difference_and_counts_the_rest() {
        let text = "x\n".repeat(1000);
        let excerpt = Marked::plain(text.as_bytes(), 1000).excerpt();
        assert_eq!(excerpt.first_line, 461);
        assert_eq!(excerpt.more, 380);
    }
}
