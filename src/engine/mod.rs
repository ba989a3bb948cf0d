//! Puts the other modules together. Each of its five parts builds on those before it.
//!
//! - `run` builds and runs programs, and remembers what they did.
//! - `grade` turns a program's runs into verdicts, and those into points.
//! - `cases` gets an exercise's cases ready: from its goldens, or from its reference.
//! - `explain` searches for a small input on which a program fails, and for an edit that mends it.
//! - `author` has the tools of a pack's author: bless, check, mutants, fuzz and export.

pub mod author;
pub mod cases;
pub mod explain;
pub mod grade;
pub mod run;
