//! Works out which of the files that were handed in make up a program, and how they fit together.
//!
//! Each language's [`Layout`] answers what one file needs. Following those links from the program's
//! first file gives what it needs and no more, so that old copies and broken drafts are never built.

pub(super) mod build_files;
mod graph;
pub(super) mod layout;
pub(super) mod sources;

pub use build_files::is_build_file;
pub use graph::Project;
pub use layout::{Layout, Plan};
pub use sources::{Sources, Tie, Tree, aside_marks, keep_best, old_copy_marks, shared_folder};
