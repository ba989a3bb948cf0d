//! The shared nouns: exercises, cases, observations, verdicts and reports.
//!
//! They are plain data, which every other module may import. Nothing here reads a file or starts
//! a process.

mod blame;
mod blob;
mod case;
mod clue;
mod criterion_report;
mod digest;
mod error;
mod exercise;
mod exercise_report;
mod failure;
mod hint;
mod interrupt;
mod kind;
mod language;
mod limits;
mod listing;
mod marking;
mod matching;
mod mistake;
mod note;
mod observation;
mod path;
mod points;
mod problem;
mod recipe;
mod report;
mod rule;
mod search;
mod source;
mod submission_report;
pub mod text;
mod tolerance;
mod verdict;
mod wording;

pub use blob::{Blob, Files, prefixed, under};
pub use case::{Case, Example, Input, Transcript};
pub use clue::{Clue, Site, Variable};
pub use criterion_report::{CaseReport, CriterionReport};
pub use digest::Digest;
pub use error::{Error, Result};
pub use exercise::{Criterion, EquivalentMutant, Exercise, Sample, Scoring};
pub use exercise_report::ExerciseReport;
pub use failure::{Difference, Excerpt, Failure, Part, RunNumber, ShownInput};
pub use hint::{Feature, Hint};
pub use interrupt::{INTERRUPTED, interrupted, stop_if_interrupted};
pub use kind::{Comparison, Conduct, JudgedCase, Kind, Protocol, Suite, TranscriptCase};
pub use language::{Grammar, Language};
pub use limits::Limits;
pub use listing::Listing;
pub use marking::{Flag, Late, LineComment, MarkedOn, PlatformLateness};
pub use matching::{Accepted, Matching};
pub use mistake::{Mistake, Place};
pub use note::Note;
pub use observation::{Ending, Observation};
pub use path::{
    file_name, folder_of, is_inside, is_valid_on_windows, joined, lowercase_extension, stem,
    with_slashes,
};
pub use points::Points;
pub use problem::Problem;
pub use recipe::{Recipe, Script, Worth};
pub use report::{Assignment, Download, PackInfo, REPORT_FORMAT, Report, Shard};
pub use rule::{Construct, PLAIN_CONSTRUCTS, RuleCase};
pub use search::{Change, Fix, Smallest};
pub use source::{Entry, Source};
pub use submission_report::{SubmissionReport, Unmarked};
pub use tolerance::{Ignore, Tolerance};
pub use verdict::Verdict;
pub use wording::{Lang, Text, Wording};
