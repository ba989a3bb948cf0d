//! The folder of a class's results, which `class`, `report` and `mark` all write.
//!
//! `options` are those of the first two, and `publishing` is their last step: it applies the marks,
//! has the `outputs` written, and tells the teacher what changed. `folder` knows where things are.

mod feedback;
mod folder;
mod marks_file;
mod options;
mod outputs;
mod publishing;
mod worksheet;

pub use folder::Folder;
pub use marks_file::MarksFile;
pub use options::Results;
pub use outputs::Outputs;
pub use publishing::{MarksToApply, publish_results};
pub use worksheet::WorksheetFile;
