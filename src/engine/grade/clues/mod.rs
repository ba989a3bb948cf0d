//! Finds the cause of a failure. Nothing here changes a verdict.
//!
//! `compare` has described how an answer differs. `first_run` adds what the graded run's message
//! says, and `texts` what the program's own strings do. `second_run` chooses a few failed cases for an
//! `inspection`. `warnings` reads the source alone, and `patterns` looks across
//! the cases, at the `features` of their inputs.

mod features;
mod first_run;
mod inspection;
mod patterns;
mod second_run;
mod texts;
mod warnings;

pub use first_run::add_first_clues;
pub use patterns::{add_patterns, drop_coincidences};
pub use second_run::{look_again, look_again_at_some};
pub use warnings::add_warnings;
