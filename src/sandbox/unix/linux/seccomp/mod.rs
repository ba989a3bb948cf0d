//! The system-call filter, for what Landlock does not cover.
//!
//! Compiling a filter costs as much as a small run, so the worker installs it once, on itself, and
//! every child inherits it. `rules` says what each call gets, `assembler` turns that into a program
//! for the kernel, and `filter` installs it and lets the worker past it. A signal's fate depends on
//! whom it is for, so the kernel asks the worker, which answers in `signals`.

mod assembler;
mod filter;
mod rules;
mod signals;

pub use filter::{PrivilegedCall, install, privileged, probe};
pub use signals::answer_signal;
