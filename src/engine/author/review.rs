//! `bless --review`: the author decides on each changed golden, and only the accepted are written.

use super::blessing::{Blessing, Change};
use crate::model::Result;
use crate::pack::golden;

/// One thing for the author to decide on.
pub struct Proposal<'a> {
    pub blessing: &'a Blessing,
    /// The changed case, or `None` where only the exercise's fingerprints have changed.
    pub change: Option<&'a Change>,
    /// The author's decision, which is `Skip` until they make one.
    pub decision: Decision,
}

/// What the author says of a proposal. Rejecting and skipping both leave the old golden in place,
/// and are only counted apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Decision {
    /// The new golden is right.
    Accept,
    /// The reference is wrong.
    Reject,
    /// The author will decide another time.
    Skip,
}

pub struct Review<'a> {
    /// Every proposal, with those of one exercise next to each other.
    pub proposals: Vec<Proposal<'a>>,
}

impl<'a> Review<'a> {
    /// Proposes each change of every exercise whose goldens are stale.
    pub fn of(blessings: &'a [Blessing]) -> Self {
        let mut proposals = Vec::new();
        for blessing in blessings.iter().filter(|it| !it.is_current()) {
            if blessing.changes.is_empty() {
                proposals.push(undecided(blessing, None));
            }
            for change in &blessing.changes {
                proposals.push(undecided(blessing, Some(change)));
            }
        }
        Review { proposals }
    }

    pub fn count(&self, decision: Decision) -> usize {
        self.proposals
            .iter()
            .filter(|it| it.decision == decision)
            .count()
    }

    /// Writes what was accepted. An exercise with nothing accepted is left untouched.
    pub fn store(&self) -> Result<()> {
        let mut folders = Vec::new();
        for proposals in self.proposals.chunk_by(are_of_one_exercise) {
            if !proposals.iter().any(|it| it.decision == Decision::Accept) {
                continue;
            }
            let not_accepted: Vec<&Change> = proposals
                .iter()
                .filter(|it| it.decision != Decision::Accept)
                .filter_map(|it| it.change)
                .collect();
            let blessing = proposals[0].blessing;
            let goldens = blessing.goldens_reverting(&not_accepted);
            if let Some(folder) = blessing.folder_with(goldens) {
                folders.push(folder);
            }
        }
        golden::store(&folders)
    }
}

fn undecided<'a>(blessing: &'a Blessing, change: Option<&'a Change>) -> Proposal<'a> {
    Proposal {
        blessing,
        change,
        decision: Decision::Skip,
    }
}

fn are_of_one_exercise(one: &Proposal, other: &Proposal) -> bool {
    one.blessing.exercise().id == other.blessing.exercise().id
}
