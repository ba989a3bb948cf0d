//! Turns recipes into inputs, by seed, and shrinks an input that makes a program fail.
//!
//! All chance comes from a `Draws`, which records each number that it hands out. A recipe and its
//! draws decide the input, so `shrink` needs to know nothing about inputs: it tries smaller draws.
//!
//! `mutants` and `nudge` make small changes to a program and to an input, to find what an
//! exercise's cases would miss. `imitation` draws calls for an exercise that has no template.

mod blame;
mod draws;
mod example;
mod imitation;
mod mutants;
mod nudge;
mod shrink;
mod slips;
mod template;

pub use draws::{CEILINGS, Draws, program_seed};
pub use example::{draw, lint};
pub use imitation::{CallPattern, Specimen};
pub use mutants::{Mutant, mutants};
pub use nudge::nudged;
pub use shrink::shrink;
