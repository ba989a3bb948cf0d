//! Cuts a bounded window around a difference, and weaves typed input into a dialogue.

use crate::model::{Blob, Difference, Excerpt, Part, Tolerance};
use std::ops::Range;

const LINES_BEFORE: usize = 40;
const LINES_AFTER: usize = 120;
const BYTES_BEFORE: usize = 3000;
const BYTES_AFTER: usize = 8000;

/// A text to show, with the byte at which it differs.
#[derive(Default)]
pub struct Marked {
    pub text: Vec<u8>,
    pub at: usize,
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

    /// The output as a terminal would have shown it, with each line of input where it was read.
    pub fn dialogue(stdout: &[u8], at: usize, stdin: &[u8], reads: &[usize]) -> Self {
        let (mut marked, mut copied) = (
            Marked {
                at,
                ..Marked::default()
            },
            0,
        );
        for (&read, line) in reads.iter().zip(stdin.split(|&byte| byte == b'\n')) {
            let read = read.clamp(copied, stdout.len());
            marked.text.extend(&stdout[copied..read]);
            marked
                .typed
                .push(marked.text.len()..marked.text.len() + line.len());
            marked.text.extend(line.iter().chain(b"\n"));
            marked.at += if read <= at { line.len() + 1 } else { 0 };
            copied = read;
        }
        marked.text.extend(&stdout[copied..]);
        marked
    }

    pub fn excerpt(&self) -> Excerpt {
        let (text, at) = (&self.text, self.at.min(self.text.len()));
        let breaks = |range: Range<usize>| range.filter(|&at| text[at] == b'\n').map(|at| at + 1);
        let whole = |at: usize| {
            (at..text.len())
                .take(4)
                .find(|&at| text[at] & 0xc0 != 0x80)
                .unwrap_or(at)
        };
        let floor = whole(at.saturating_sub(BYTES_BEFORE)).min(at);
        let starts = breaks(floor..at).rev().chain((floor == 0).then_some(0));
        let start = starts.take(LINES_BEFORE + 1).last().unwrap_or(floor);
        let ceiling = whole(text.len().min(at + BYTES_AFTER));
        let ends = breaks(at..ceiling).chain((ceiling == text.len()).then_some(ceiling));
        let end = ends.take(LINES_AFTER).last().unwrap_or(ceiling);
        let within = self
            .typed
            .iter()
            .filter(|typed| typed.start >= start && typed.end <= end);
        Excerpt {
            text: Blob::from(&text[start..end]),
            first_line: breaks(0..start).count() + 1,
            at: at - start,
            clipped: start > 0 && text[start - 1] != b'\n',
            more: text[end..].split_inclusive(|&byte| byte == b'\n').count(),
            typed: within
                .map(|typed| typed.start - start..typed.end - start)
                .collect(),
        }
    }
}

pub fn difference(
    part: Part,
    expected: &Marked,
    actual: &Marked,
    tolerance: &Tolerance,
) -> Difference {
    let before = &actual.text[..actual.at.min(actual.text.len())];
    let last = before
        .rsplit(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    Difference {
        part,
        line: before.iter().filter(|&&byte| byte == b'\n').count() + 1,
        column: String::from_utf8_lossy(last).chars().count() + 1,
        expected: expected.excerpt(),
        actual: actual.excerpt(),
        tolerance: tolerance.clone(),
    }
}

/// The start of a text, for showing beside a failure.
pub fn head(data: &[u8]) -> Blob {
    const MOST: usize = 4000;
    let end = (MOST..data.len())
        .take(4)
        .find(|&at| data[at] & 0xc0 != 0x80);
    end.map_or(data.into(), |end| {
        [&data[..end], "…".as_bytes()].concat().into()
    })
}
