//! Finds the runs of statements that two works have in common, wherever each has them.

use super::{rarity::Rarity, statements::Statement};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// How many places with the same statement are tried as the start of a run.
const MOST_STARTS: usize = 100;

/// Some lines of one of a work's files.
pub struct Span {
    pub file: usize,
    pub lines: RangeInclusive<usize>,
}

/// Statements that match one by one.
pub struct Stretch {
    /// The lines of each statement, in the first work and in the second.
    pub sides: [Vec<Span>; 2],
    /// How many of the statements no other work has.
    pub unique: usize,
}

/// Goes down `ours`, and takes for each statement the longest run of `theirs` that is still free.
pub fn stretches(ours: &[&Statement], theirs: &[&Statement], rarity: &Rarity) -> Vec<Stretch> {
    let mut places = (0..theirs.len()).into_group_map_by(|&index| theirs[index].shape);
    let mut is_taken = vec![false; theirs.len()];
    let mut found = Vec::new();
    let mut start = 0;
    while start < ours.len() {
        let free = places.entry(ours[start].shape).or_default();
        free.retain(|&index| !is_taken[index]);
        let runs = free.iter().take(MOST_STARTS).map(|&other| {
            let pairs = ours[start..].iter().zip(other..theirs.len());
            let equal = pairs
                .take_while(|(it, index)| !is_taken[*index] && it.shape == theirs[*index].shape);
            other..other + equal.count()
        });
        let Some(run) = runs.rev().max_by_key(|run| run.len()) else {
            start += 1;
            continue;
        };
        let own = &ours[start..start + run.len()];
        start += run.len();
        is_taken[run.clone()].fill(true);
        found.extend(stretch_of(own, &theirs[run], rarity));
    }
    found
}

/// Returns `None` for a run of only what was given, or what nearly everyone has.
fn stretch_of(ours: &[&Statement], theirs: &[&Statement], rarity: &Rarity) -> Option<Stretch> {
    let counted = Vec::from_iter(ours.iter().filter_map(|it| rarity.find(it.shape)));
    counted.iter().any(|it| it.weight > 0.0).then(|| Stretch {
        sides: [ours, theirs].map(|side| side.iter().map(|it| span_of(it)).collect()),
        unique: counted.iter().filter(|it| it.holders == 2).count(),
    })
}

fn span_of(statement: &Statement) -> Span {
    Span {
        file: statement.file,
        lines: statement.first_line..=statement.last_line,
    }
}
