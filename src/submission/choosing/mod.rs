//! Picks, among a student's files, the one that answers an exercise.
//!
//! An [`Inventory`] lists a submission's sources, once for all exercises. [`Facts`] tells what each
//! of them is to one exercise, by its path (`names`) and by what is in it. From there:
//!
//! 1. `candidates` lists the files that could be the answer.
//! 2. `choose` keeps those that do the job: that start a program, or have the functions.
//! 3. `settle` decides among those by name and place, with `look_alikes` for names that are only
//!    like the exercise's.
//!
//! Each step keeps the candidates that one fact favours. Where files are left at the end that are
//! not `copies`, none is picked: a teacher can tell them apart, and a guess could be a wrong grade.

pub mod candidates;
mod choose;
mod copies;
mod facts;
mod inventory;
mod look_alikes;
pub mod names;
mod settle;

pub use choose::{ChosenFiles, choose};
pub use facts::Facts;
pub use inventory::Inventory;
