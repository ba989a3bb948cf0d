//! The `golden/` folder of an exercise: the cases that `bless` recorded, as plain files.
//!
//! `case_files` is the format of one case. `manifest` tells whether they are still up to date.
//! `swap` replaces the folder so that nobody ever sees half of it.

mod case_files;
mod manifest;
mod swap;

pub use case_files::{decode, encode, files_of};
pub use manifest::{Fingerprints, MANIFEST, Manifest, RUBRIC, fingerprint, key};
pub use swap::{NewGoldens, hold, store};
