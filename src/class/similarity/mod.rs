//! Finds submissions that are more alike than the rest of the class would lead one to expect.
//!
//! A `work` is read as `statements` and broken into `features`. `rarity` weighs each feature by how
//! few others have it, `candidates` picks the pairs worth scoring, `score` says how alike they are,
//! and `ranking` orders them. For
//! the pairs that people read, `evidence` says what they share, and `stretches` where.

mod candidates;
mod evidence;
mod features;
mod groups;
mod ranking;
mod rarity;
mod score;
mod statements;
mod stretches;
mod work;

pub use evidence::Evidence;
pub use features::Kind as SharedKind;
pub use groups::groups_of;
pub use ranking::{Findings, Pair, Reach};
pub use work::{Cohort, Work, cohorts_of};
