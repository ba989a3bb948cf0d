//! How much one submission may hold.
//!
//! Submissions are read into memory, and one machine reads those of a whole class.

use crate::model::Problem;

pub const MIB: u64 = 1 << 20;

/// How many files a submission may have, with archives unpacked and litter left out.
pub const MAX_FILES: usize = 2000;
/// How large a submission may be. An archive's own size counts, and so does what it unpacks to.
pub const MAX_TOTAL_MIB: u64 = 64;
/// How deep folders may nest.
pub const MAX_FOLDER_DEPTH: usize = 32;
/// How deep archives may nest. A zip inside a zip has a depth of 2.
pub const MAX_ARCHIVE_NESTING: usize = 3;
/// How many characters of a path a message shows.
pub const MAX_SHOWN_PATH_CHARS: usize = 200;

/// Makes the problem of a file or archive that takes the submission past its size limit.
pub fn too_large(file: &str) -> Problem {
    Problem::TooLarge {
        file: file.into(),
        mib: MAX_TOTAL_MIB,
    }
}
