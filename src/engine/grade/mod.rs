//! Turns a program's runs into verdicts, and those into points.
//!
//! From the outside in: `submissions` finds each student's programs, `exercise` and `criterion`
//! score one of them, `evaluate` gives its verdict on one case by that case's file in `kinds/`, and
//! `trial` makes each single run.

mod attempt;
mod case_choice;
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
mod setback;
mod stand_ins;
mod submissions;
mod tally;
mod trial;

pub use attempt::Attempt;
pub use case_choice::CaseChoice;
pub use evaluate::evaluate;
pub use exercise_choice::{ExerciseChoice, choose_for_a_class, choose_for_one};
pub use outcome::Outcome;
pub use ready::ReadyExercise;
pub use reports::{grade_one, grade_students, report_of};
pub use setback::{Setback, unless_failed};
pub use submissions::grade_submissions;
pub use trial::Trial;
