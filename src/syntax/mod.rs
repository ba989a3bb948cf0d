//! Reads source code with tree-sitter, so that nothing else has to guess at it.
//!
//! The usual answer is an [`Outline`]: what one file defines, imports and mentions. `read` makes it
//! from what the language's own module finds, and from the `mentions` that all grammars share.
//!
//! A grammar recovers from errors, so a file that it cannot parse still gets an outline of what it
//! could read. Nothing is refused here: the compiler has the last word.
//!
//! Trees are walked directly, since compiling a query takes longer than grading a small program.

pub mod c;
pub mod constructs;
pub mod edits;
mod highlight;
pub mod java;
mod lexemes;
mod mentions;
mod outline;
pub mod probes;
pub mod python;
mod read;
mod recognise;
mod rust;
mod signatures;
mod slips;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

pub use highlight::{Highlight, highlights};
pub use lexemes::{Lexeme, Role, lexemes};
pub use outline::{EntryPoint, Outline, Symbol};
pub use read::{MAX_SOURCE_MIB, is_too_large, outline, outline_in, outline_of_program};
pub use recognise::recognise;
pub use signatures::signatures;
pub use slips::slips;
pub use tokens::{code, places_of};
