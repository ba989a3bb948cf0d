//! Reads and validates a pack, from disk or from the binary, and stores its goldens.
//!
//! `open` finds a pack's exercises, and `exercise` loads each from its folder. On the way,
//! `crate::reader` turns `exercise.toml` into the tables of `keys`, and `rubric` turns those into the model's
//! criteria and recipes. A mistake does not stop them: it is noted, so that the author sees all of
//! a file's mistakes at once. `import` makes exercises of another grader's.

mod checks;
mod exercise;
mod format;
pub mod golden;
pub mod import;
mod keys;
mod languages;
mod open;
mod pairs;
mod public;
mod rubric;
mod samples;
pub mod scaffold;
mod shared;
mod store;
mod zipped;

pub use checks::is_id;
pub use open::Pack;
#[cfg(test)]
pub use open::parse_for_tests;
pub use public::{StandIns, public};
pub use store::Store;
