//! The formats that other programs read, a file for each.
//!
//! Each has marks of its own that a student's output could imitate, so each escapes for itself.

pub mod classroom50;
mod fit;
pub mod github;
pub mod gradebook;
pub mod gradescope;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod moodle;
pub mod vpl;
