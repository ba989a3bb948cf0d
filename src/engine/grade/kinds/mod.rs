//! A file for each kind of case, with a `grade` that passes a trial or says why not.
//!
//! `runs` and `watching` are what the kinds share. `question` and `reply` are the two halves of the
//! judge protocol.

pub mod judged;
mod question;
mod reply;
pub mod rule;
mod runs;
pub mod transcript;
mod watching;
