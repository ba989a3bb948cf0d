//! `bless --review`: the author decides on each changed golden, and only the accepted are written.

use super::blessing::{Blessing, Change};
use crate::model::Result;
use crate::pack::golden;

/// One thing to decide on.
#[derive(Clone, Copy)]
pub struct Proposal<'a> {
    pub blessing: &'a Blessing,
    /// `None` where no golden of the exercise has changed, only its fingerprints.
    pub change: Option<&'a Change>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Decision {
    /// The new golden is right.
    Accept,
    /// The reference is wrong.
    Reject,
    /// Not now. It is also the decision on whatever the author did not reach.
    Skip,
}

pub struct Review<'a> {
    /// The exercises whose goldens are stale.
    stale: Vec<&'a Blessing>,
    /// One for each of the first proposals.
    decisions: Vec<Decision>,
}

impl<'a> Review<'a> {
    pub fn of(blessings: &'a [Blessing]) -> Self {
        Review {
            stale: blessings.iter().filter(|it| !it.is_current()).collect(),
            decisions: Vec::new(),
        }
    }

    pub fn proposals(&self) -> Vec<Proposal<'a>> {
        self.stale
            .iter()
            .flat_map(|blessing| proposals_of(blessing))
            .collect()
    }

    /// Decides on the next proposal.
    pub fn decide(&mut self, decision: Decision) {
        self.decisions.push(decision);
    }

    pub fn count(&self, decision: Decision) -> usize {
        let decisions = self.decision_on_each().take(self.proposals().len());
        decisions.filter(|other| *other == decision).count()
    }

    /// Writes what was accepted. An exercise with nothing accepted is left untouched.
    pub fn store(&self) -> Result<()> {
        let mut decisions = self.decision_on_each();
        let mut folders = Vec::new();
        for blessing in &self.stale {
            let mut has_accepted = false;
            let mut left_out = Vec::new();
            for proposal in proposals_of(blessing) {
                if decisions.next() == Some(Decision::Accept) {
                    has_accepted = true;
                } else {
                    left_out.extend(proposal.change);
                }
            }
            if has_accepted {
                folders.extend(blessing.folder_with(blessing.goldens_without(&left_out)));
            }
        }
        golden::store(&folders)
    }

    fn decision_on_each(&self) -> impl Iterator<Item = Decision> {
        let made = self.decisions.iter().copied();
        made.chain(std::iter::repeat(Decision::Skip))
    }
}

fn proposals_of(blessing: &Blessing) -> Vec<Proposal<'_>> {
    if blessing.changes.is_empty() {
        return vec![Proposal {
            blessing,
            change: None,
        }];
    }
    let changes = blessing.changes.iter().map(Some);
    changes
        .map(|change| Proposal { blessing, change })
        .collect()
}
