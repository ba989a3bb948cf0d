//! Chooses the rows of a diff that are shown: the first changes, and a few equal lines around each.
//! The others are only counted.

use super::align::DiffRow;
use crate::model::Difference;
use itertools::Itertools;

/// How much of a diff is shown.
#[derive(Clone, Copy)]
pub struct DiffExtent {
    /// The equal lines on each side of a change.
    pub context: usize,
    pub most_changes: usize,
    /// The rows that one long line may be wrapped to.
    pub rows_per_line: usize,
}

impl DiffExtent {
    pub const BRIEF: DiffExtent = DiffExtent {
        context: 3,
        most_changes: 6,
        rows_per_line: 3,
    };
    pub const FULL: DiffExtent = DiffExtent {
        context: 5,
        most_changes: usize::MAX,
        rows_per_line: 9,
    };
}

pub enum Folded<'a> {
    /// A row that is shown.
    Row(&'a DiffRow<'a>),
    /// So many lines are left out, all of them equal.
    EqualLines(usize),
    /// So many lines are left out at the end, and some of them may differ.
    MoreLines(usize),
}

/// Returns the rows to show, with a count in place of each stretch that is left out.
pub fn fold<'a>(
    rows: &'a [DiffRow<'a>],
    difference: &Difference,
    extent: DiffExtent,
) -> Vec<Folded<'a>> {
    let is_change = rows.iter().map(|row| !matches!(row, DiffRow::Same(_)));
    let mut changes: Vec<usize> = is_change.positions(|it| it).collect();
    // The diff stops at the first change that there is no room for.
    let end = *changes.get(extent.most_changes).unwrap_or(&rows.len());
    changes.truncate(extent.most_changes);

    let mut folded = Vec::new();
    let mut left_out = difference.actual.first_line.saturating_sub(1);
    for (index, row) in rows[..end].iter().enumerate() {
        // Leaving out a single line would save nothing.
        let is_alone = left_out == 0 && (index + 1 == end || is_near(&changes, index + 1, extent));
        if !is_near(&changes, index, extent) && !is_alone {
            left_out += 1;
            continue;
        }
        if left_out > 0 {
            folded.push(Folded::EqualLines(left_out));
            left_out = 0;
        }
        folded.push(Folded::Row(row));
    }

    let after_excerpts = difference.actual.more.max(difference.expected.more);
    let unseen = (rows.len() - end).saturating_add(after_excerpts);
    if unseen > 0 {
        folded.push(Folded::MoreLines(unseen.saturating_add(left_out)));
    } else if left_out > 0 {
        folded.push(Folded::EqualLines(left_out));
    }
    folded
}

fn is_near(changes: &[usize], row: usize, extent: DiffExtent) -> bool {
    changes
        .iter()
        .any(|change| change.abs_diff(row) <= extent.context)
}
