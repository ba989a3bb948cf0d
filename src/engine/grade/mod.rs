//! Turns a program's runs into verdicts, and those into points.
//!
//! From the outside in: `submissions` finds each student's programs, `exercise` and `criterion`
//! score one of them, `evaluate` gives its verdict on one case by that case's file in `kinds/`, and
//! `trial` makes each single run. `clues/` then looks for the cause of what failed.

mod attempt;
mod case_choice;
mod clues;
mod conditions;
mod criterion;
mod evaluate;
mod exercise;
mod exercise_choice;
pub mod kinds;
mod misfits;
mod outcome;
mod own_names;
mod ready;
mod reports;
mod score;
mod setback;
mod stand_ins;
mod submissions;
mod tally;
mod trial;
mod warned;

pub use attempt::Attempt;
pub use case_choice::CaseChoice;
pub use clues::look_again;
pub use evaluate::evaluate;
pub use exercise_choice::{ExerciseChoice, choose_for_a_class, choose_for_one};
pub use outcome::Outcome;
pub use own_names::OwnNames;
pub use ready::ReadyExercise;
pub use reports::{grade_one, grade_students, report_of};
pub use score::score;
pub use setback::{Setback, unless_failed};
pub use submissions::{Found, grade_submissions, program_in};
pub use trial::Trial;
