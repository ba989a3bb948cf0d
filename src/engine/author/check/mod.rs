//! Proves that an exercise's reference, goldens and samples agree, and nothing cheap earns points.
//!
//! `checklist` goes through the claims in order. Each of the longer ones has a file.

mod checklist;
mod claim;
mod constant;
mod headroom;
mod imports;
mod languages;
mod must_call;
mod samples;
mod stand_ins;

pub use checklist::{Depth, ExerciseCheck, check};
pub use claim::CheckedClaim;
