//! From what a student handed in to the program that is graded.
//!
//! 1. `roster` splits a class's folder or download into students.
//! 2. `reading` brings one student's files into memory, as a [`Submission`].
//! 3. `decoding` turns a file's bytes into source text, with `notebooks` for Jupyter's.
//! 4. `choosing` picks the file that answers an exercise.
//! 5. `assembling` makes a `Source` of that file and those that it needs.
//!
//! A [`Finder`] takes a submission through the last three, once for each exercise. Where two files
//! have an equal claim, it gives an [`Unfit`] that names both, since a guess could be a wrong
//! grade. Whatever is repaired or passed over on the way gets a note.

mod assembling;
mod choice_notes;
mod choosing;
mod decoding;
mod finder;
mod handed_in;
mod handout;
mod listings;
mod notebooks;
mod reading;
mod roster;
#[cfg(test)]
mod testing;
mod unfit;

pub use assembling::Purpose;
pub use finder::{Finder, Naming};
pub use handed_in::Submission;
pub use listings::{Code, every_source, given_code};
pub use notebooks::without_commands;
pub use roster::{Roster, Student};
#[cfg(test)]
pub use testing::parse_for_tests;
pub use unfit::Unfit;
