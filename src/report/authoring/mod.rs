//! What a pack's author is shown, as text and as JSON. There is a file for each command.
//!
//! Only `fuzz` is also for students, and so only it is translated.

mod against;
pub mod bless;
pub mod check;
pub mod doctor;
pub mod fuzz;
pub mod import;
mod mutants;
pub mod package;
pub mod paste;
