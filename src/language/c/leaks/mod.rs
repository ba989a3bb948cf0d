//! `no_leaks` in C and C++.
//!
//! A case that has passed is run again, on a `build` that has the counter in `counter/`. That
//! reports the blocks left at the end by their addresses in the code, which `lines` turns into
//! the student's lines.

mod build;
mod lines;

pub use build::{CountingBuilder, add_settings, ready_for_counting};
pub use lines::leaks_in;
