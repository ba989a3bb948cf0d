//! What a program is made of, for rules about the source: its loops, its calls, its recursion.
//!
//! `walk` goes once through each file, and notes in an `inventory` what it finds and in which
//! function. `keywords`, `names` and `variables` tell it what one node is, in any grammar. `resolve`
//! then says which of the student's functions a name stands for, and `scope` answers a rule's
//! questions.

mod inventory;
mod keywords;
mod names;
mod resolve;
mod scope;
#[cfg(test)]
mod tests;
mod variables;
mod walk;

pub use inventory::{Inventory, Place};
pub use scope::Scope;
