//! Pairs the lines of the expected text with those of the actual one.
//!
//! The comparison has already found the first difference, so only the lines from there on are
//! aligned. Lines are equal as the case's tolerance has it.

use crate::compare::text::{canonical, same};
use crate::model::{Difference, Excerpt, Tolerance};
use crate::report::text::{glyphs::typed_within, quote::line_ranges};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use std::{hash::Hash, ops::Range};

/// One line of one side, with its line break.
#[derive(Clone)]
pub struct DiffLine<'a> {
    pub bytes: &'a [u8],
    pub number: usize,
    pub typed: Vec<Range<usize>>,
    /// The byte at which the texts first differ, if it is in this line.
    pub first_difference: Option<usize>,
}

pub enum DiffRow<'a> {
    /// A line that both sides have, as the program gave it.
    Same(DiffLine<'a>),
    /// A line that differs, or that only one side has.
    Changed {
        expected: Option<DiffLine<'a>>,
        actual: Option<DiffLine<'a>>,
    },
}

/// An excerpt's lines, split at the one with the first difference.
#[derive(Default)]
struct SplitLines<'a> {
    before: Vec<DiffLine<'a>>,
    from_difference: Vec<DiffLine<'a>>,
}

pub fn align(difference: &Difference) -> Vec<DiffRow<'_>> {
    let expected = split_at_difference(&difference.expected).from_difference;
    let SplitLines {
        before,
        from_difference: actual,
    } = split_at_difference(&difference.actual);
    let mut rows: Vec<DiffRow> = before.into_iter().map(DiffRow::Same).collect();
    for step in steps(difference, &expected, &actual) {
        let left = &expected[step.old_range()];
        let right = &actual[step.new_range()];
        for index in 0..left.len().max(right.len()) {
            rows.push(pair(
                left.get(index),
                right.get(index),
                &difference.tolerance,
            ));
        }
    }
    rows
}

fn split_at_difference(excerpt: &Excerpt) -> SplitLines<'_> {
    let mut lines = SplitLines::default();
    for (index, range) in line_ranges(&excerpt.text).into_iter().enumerate() {
        let mut line = DiffLine {
            bytes: &excerpt.text[range.clone()],
            number: excerpt.first_line.saturating_add(index),
            typed: typed_within(&excerpt.typed, range.clone()),
            first_difference: None,
        };
        // A last line that lacks its break differs at its very end.
        if range.end <= excerpt.at && line.bytes.ends_with(b"\n") {
            lines.before.push(line);
            continue;
        }
        if lines.from_difference.is_empty() {
            line.first_difference = Some(excerpt.at.saturating_sub(range.start));
        }
        lines.from_difference.push(line);
    }
    lines
}

/// Finds the runs of equal, removed, added and replaced lines.
fn steps(difference: &Difference, expected: &[DiffLine], actual: &[DiffLine]) -> Vec<DiffOp> {
    let expected = comparable(expected, &difference.tolerance);
    let actual = comparable(actual, &difference.tolerance);
    let mut steps = capture_diff_slices(Algorithm::Myers, &expected, &actual);
    // Excerpts of longer texts may end at different places, which is no difference of the texts.
    // So a last change is dropped, if another change and some equal lines came before it.
    let is_cut_short = difference.expected.more > 0 || difference.actual.more > 0;
    if is_cut_short && steps.len() > 2 {
        steps.pop_if(|step| step.tag() != DiffTag::Equal);
    }
    steps
}

fn comparable(lines: &[DiffLine], tolerance: &Tolerance) -> Vec<impl Hash + Ord + use<>> {
    lines
        .iter()
        .map(|line| canonical(line.bytes, tolerance))
        .collect()
}

/// Makes a row of two opposite lines. The line with the first difference always counts as changed,
/// so that there is a caret.
fn pair<'a>(
    expected: Option<&DiffLine<'a>>,
    actual: Option<&DiffLine<'a>>,
    tolerance: &Tolerance,
) -> DiffRow<'a> {
    if let Some((expected, actual)) = expected.zip(actual)
        && actual.first_difference.is_none()
        && same(expected.bytes, actual.bytes, tolerance)
    {
        return DiffRow::Same(actual.clone());
    }
    DiffRow::Changed {
        expected: expected.cloned(),
        actual: actual.cloned(),
    }
}
