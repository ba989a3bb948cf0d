//! Fills in a teacher's own Moodle worksheet or Canvas gradebook. Every other byte of it is kept.
//!
//! `grid` finds the cells of the CSV file. `moodle` or `canvas` recognises its `layout`: where the
//! students and the grades are. `matching` gives each submission its rows, and `fill` writes them.
//! `status` reads Moodle's words for lateness.

mod canvas;
mod fill;
mod filled;
mod grid;
mod layout;
mod matching;
mod moodle;
mod status;

pub use canvas::{titles_in, titles_of};
pub use fill::Worksheet;
