//! Turns what a program did into a verdict, with typed differences. No I/O.
//!
//! There are two steps. [`read`] takes an observation, and gives either a [`Run`] that ended
//! properly or the way in which it did not. [`compare`] then sets that run beside the expected
//! transcript: its answers, its stdout and its files.

mod alignment;
mod answers;
mod built;
mod doctest;
mod endings;
mod excerpt;
mod failed;
mod hints;
mod letters;
mod matching;
mod mismatch;
mod numbers;
mod numerals;
mod reading;
mod replies;
mod run;
mod stdout;
mod suites;
pub mod text;
mod tokens;
mod transcripts;
mod untidy;
mod values;

pub use endings::has_uncaught_error;
pub use excerpt::{Marked, head};
pub use failed::{Failed, input_for_display};
pub use matching::unmatched;
pub use mismatch::changes;
pub use reading::read;
pub use replies::was_cut_short;
pub use run::{Run, WatchedCall};
pub use stdout::picked_parts;
pub use transcripts::compare;
pub use untidy::forgiving_untidiness;
pub use values::as_printed;
