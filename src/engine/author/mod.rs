//! The tools of a pack's author. They work things out, and leave the printing to `cli`.

mod against;
mod bless;
mod blessing;
mod builds;
mod check;
mod detail;
mod export;
mod fuzz;
mod handout;
mod mutants;
mod regrades;
mod review;
mod timing;

pub use against::{Audit, Gap, audit};
pub use bless::bless;
pub use blessing::{Blessing, Change, ChangeKind, store};
pub use check::{CheckedClaim, Depth, ExerciseCheck, check};
pub use export::{Audience, Export, export};
pub use fuzz::{Budget, Counterexample, Search, can_fuzz, fuzz};
pub use mutants::{Killer, Mutation, Survivor};
pub use regrades::{Regrade, Regrades, regrades};
pub use review::{Decision, Proposal, Review};
pub use timing::slowest_solution;
