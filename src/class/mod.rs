//! Pure functions of a class's reports: merging them, finding what students have in common, and
//! filling in a course platform's worksheet.
//!
//! Nothing here reads or writes a file. What a student reads is worded in `report`.

mod columns;
mod common_mistakes;
mod doubts;
mod feedback_files;
mod merge;
mod saved;
mod scores;
mod shard;
mod untidy;
mod worksheet;

pub use columns::{CriterionColumn, criterion_columns, in_columns};
pub use common_mistakes::{CommonMistake, common_mistakes};
pub use doubts::{Doubt, doubts};
pub use feedback_files::feedback_file_names;
pub use merge::merge;
pub use saved::SavedReport;
pub use scores::{Band, Scores};
pub use shard::ShardChoice;
pub use untidy::untidy_answers;
pub use worksheet::{Worksheet, titles_of};
