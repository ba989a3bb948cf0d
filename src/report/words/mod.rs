//! The words of each language, and the sentences that several formats share.
//!
//! `en.toml` and `pt.toml` are the catalogues. They have the same keys.

mod catalogue;
pub mod class;
pub mod likeness;
pub mod marking;
pub mod mistakes;
mod rules;
pub mod status;

pub use catalogue::Words;
pub(crate) use catalogue::say;
