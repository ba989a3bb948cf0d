//! Turns a source and a case into jobs for the sandbox: how to build it, and how to run it.
//!
//! A language has two halves. Its row of `table.toml` holds the commands, which a pack may change.
//! Its folder holds a [`backend::Backend`], with what takes code and what the language can do.
//! Other modules never ask which language they have: they ask for its [`capabilities`].

mod backend;
mod build;
mod c;
mod casting;
mod channel;
mod command;
mod complaint;
mod custom;
mod diagnoses;
mod discover;
mod expressible;
mod first_release;
mod header;
mod inspector;
mod java;
mod jobs;
mod leak;
pub mod needs;
pub mod project;
mod python;
mod registry;
mod request;
mod role;
mod rust;
mod target;
mod task;
mod toolchain;
mod vocabulary;

pub use backend::{Capabilities, FrameworkState, Preparation};
pub use build::{Build, Builder};
pub use complaint::Complaint;
pub use discover::find_toolchain;
pub use expressible::Speaker;
pub use first_release::as_first_released;
pub use header::{Header, with_header_in};
pub use inspector::{Inspector, Warnings, first_site_in, last_probed_values};
pub use jobs::{add_library_caches, build_job, run_job, warm_up_job};
pub use leak::Leak;
pub use registry::{
    BUILT_IN_TABLE, as_at_a_terminal, capabilities, frameworks, inspector_of, links_by_definition,
    project_of,
};
pub use role::Role;
pub use target::Target;
pub use task::Task;
pub use toolchain::Toolchain;
pub use vocabulary::Vocabulary;
