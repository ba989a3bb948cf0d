//! Works out which of the files that were handed in make up a program, and how they fit together.
//!
//! A [`FileTree`] holds all that was handed in, and [`Sources`] reads it as one language does. That
//! language's [`Layout`] answers what one file needs, with a `Link` to each. A [`Project`] follows
//! those links from the program's first file, and gives a [`BuildPlan`] with what the program needs
//! and no more, so that old copies and broken drafts are never built.
//!
//! Where several files could meet one need, they are ranked. Different files that rank alike are a
//! [`AmbiguousFiles`], and the submission is not graded.

pub(super) mod build_files;
pub(super) mod closeness;
mod file_tree;
pub(super) mod folders;
mod graph;
pub(super) mod layout;
pub(super) mod link;
mod path_index;
mod plan;
mod ranking;
mod sources;
mod telltales;
#[cfg(test)]
pub(super) mod testing;

pub use build_files::is_build_file;
pub use file_tree::FileTree;
pub use folders::{depth, shared_folder};
pub use graph::Project;
pub use layout::Layout;
pub use path_index::PathIndex;
pub use plan::BuildPlan;
pub use ranking::{AmbiguousFiles, keep_highest, keep_lowest, prefer};
pub use sources::Sources;
pub use telltales::{count_draft_or_test_words, count_old_copy_words};
