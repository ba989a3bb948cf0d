//! The words of the project as data: exercises, cases, observations, verdicts and reports.

mod blob;
mod digest;
mod error;
mod exercise;
mod interrupt;
mod language;
mod points;
mod problem;
mod report;
mod run;
pub mod text;

pub use blob::{Blob, Files, extension, file_name, folder_of, is_inside, joined, stem, under};
pub use digest::Digest;
pub use error::{Error, Mistake, Place, Result};
pub use exercise::*;
pub use interrupt::{INTERRUPTED, interrupted};
pub use language::{Grammar, Language, Source};
pub use points::Points;
pub use problem::{Hint, Note, Problem};
pub use report::*;
pub use run::{Ending, Limits, Observation};
pub use text::{Lang, Text};
