//! Turns the criteria and cases of an `exercise.toml` into the model, reporting what is wrong.
//!
//! `criteria` walks the file from the top down, and `recipes` makes each case. `inherited` carries
//! the keys that a level sets for those below it. At the bottom, `kind` settles those keys into one
//! kind of case. `conflicts` refuses the keys that could have no effect.

mod conflicts;
mod criteria;
mod inherited;
mod kind;
mod outputs;
mod recipes;
mod resources;
mod rule;
mod suite;

pub use criteria::read_criteria;
pub use resources::Resources;
