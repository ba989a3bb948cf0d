//! Splits a class's folder or download into students. Their files are read only when needed.
//!
//! `entry` lists the files and folders at the top, on disk or in an archive. `ownership` tells from
//! their names whose each is, by the rules of `moodle` or `canvas` or as one student each, after
//! `wrappers` has looked through any folder around them all. `student` then groups the entries by
//! person, and a [`Roster`] holds the result.

mod canvas;
mod class;
mod entry;
mod moodle;
mod owner;
mod ownership;
mod student;
mod wrappers;

pub use class::Roster;
pub use student::Student;
