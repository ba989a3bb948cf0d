//! Pure functions of a class's reports: merging them, applying the teacher's marks, finding what
//! students have in common, and filling in a course platform's worksheet.
//!
//! Nothing here reads or writes a file. What a student reads is worded in `report`.

mod cause;
mod changes;
mod columns;
mod common_mistakes;
mod confinement;
mod doubts;
mod feedback_files;
mod marks;
mod merge;
mod saved;
mod scores;
mod shard;
mod similarity;
mod term;
mod untidy;
mod worksheet;

pub use cause::{Cause, failed_criteria, first_failure};
pub use changes::{grade_changes, shifted_overrides};
pub use columns::{CriterionColumn, criterion_columns, in_columns};
pub use common_mistakes::{CommonMistake, Member, common_mistakes};
pub use doubts::{Doubt, doubts};
pub use feedback_files::{feedback_stems, moodle_prefix};
pub use marks::{
    Entry, Field, Marks, MarksEditor, Person, Rubric, apply_marks, check_entries, entries_in,
    entries_of, is_lateness_unknown, remember_what_was_marked,
};
pub use merge::merge;
pub use saved::SavedReport;
pub use scores::{Band, Scores};
pub use shard::ShardChoice;
pub use similarity::{
    Cohort, Evidence, Findings, Pair, Reach, SharedKind, Work, cohorts_of, groups_of,
};
pub use term::lonely_assignments;
pub use untidy::untidy_answers;
pub use worksheet::{Worksheet, titles_in, titles_of};
