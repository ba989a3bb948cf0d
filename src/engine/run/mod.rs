//! Builds and runs programs, and remembers what they did. Nothing here knows what is right.
//!
//! An [`Engine`] lives as long as a command. It hands out each [`Program`], which is built on first
//! need and runs in the sandbox. A [`Shelf`] keeps a program's runs from one command to the next.

mod build;
mod built_in;
mod cache;
mod engine;
mod headers;
pub mod machine;
mod memo;
mod program;
mod runner;
mod settings;
mod shelf;
mod sources;

pub use built_in::has_our_kit;
pub use cache::default_folder as default_cache;
pub use engine::Engine;
pub use memo::Memo;
pub use program::{Program, Ran, ToolReply};
pub use settings::{Clues, Progress, Settings};
pub use shelf::Shelf;
pub use sources::{pack_source, pack_source_in, reference_of};
