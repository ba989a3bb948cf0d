//! A file for each kind of case, with a `grade` that passes a trial or says why not.
//!
//! `runs`, `watching` and `leaks` are what the kinds share. `question` and `reply` are the two
//! halves of the judge protocol, and `checked` speaks to a checker in its place.

mod checked;
pub mod judged;
pub mod leaks;
mod question;
mod reply;
pub mod rule;
mod runs;
pub mod transcript;
mod watching;
