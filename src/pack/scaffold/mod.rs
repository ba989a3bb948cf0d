//! What `gabarito new` writes: a small working exercise, for its author to change.
//!
//! Its texts are in `program/` and `function/`. They end in `.txt` so that formatters and linters
//! leave them as they are.

mod files;

pub use files::{ReferenceLanguage, Shape, empty_pack, exercise};
