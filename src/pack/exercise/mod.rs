//! Loads one exercise from its folder.
//!
//! `load` reads the folder and sets the defaults. `described` then applies `exercise.toml`, or
//! `paired` makes a rubric for a folder that has only pairs. `fingerprint` comes last.

mod described;
mod fingerprint;
mod limits;
mod load;
mod paired;
mod reference;

pub use load::{ExerciseFolder, load, load_as_blessed};
