//! How much one submission may hold. A whole class is read on one machine, and in memory.

use crate::model::Problem;

pub const MIB: u64 = 1 << 20;

pub const MAX_FILES: usize = 2000;
pub const MAX_TOTAL_MIB: u64 = 64;
pub const MAX_FOLDER_DEPTH: usize = 32;
/// Of archives within archives.
pub const MAX_ARCHIVE_NESTING: usize = 3;
/// A longer path is cut short in a message.
pub const MAX_SHOWN_PATH: usize = 200;

/// The problem of a file or archive that takes the submission past its size.
pub fn too_large(file: &str) -> Problem {
    Problem::TooLarge {
        file: file.into(),
        mib: MAX_TOTAL_MIB,
    }
}
