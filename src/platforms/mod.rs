//! A self-contained grader for each CI system and course platform.
//!
//! A package holds this binary, a pack, and the files from `templates/` by which the platform
//! starts them.

mod archives;
mod delivery;
mod fitness;
mod package;
mod platform;
mod system;

pub use archives::zip;
pub use delivery::{write_package, write_zip};
pub use package::{GradeOptions, Package};
pub use platform::Platform;
