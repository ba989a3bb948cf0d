//! What the readers of zip and tar share: where their files go, and how they read one.

use crate::model::{Blob, Note, Problem, text::shorten};
use std::io::{self, Read};

/// How many characters of a library's error a message shows.
const MAX_SHOWN_CAUSE_CHARS: usize = 120;

/// Takes the files of a submission. It is asked about each before a byte of that file is read.
pub trait Destination {
    /// Learns that a file exists, even one that will not be read. Some files, such as `pyvenv.cfg`,
    /// mark others as litter.
    fn notice(&mut self, path: &str);

    /// Whether the file is worth reading.
    fn wants(&self, path: &str) -> bool;

    /// Counts `size` bytes towards the submission's limit. Past the limit, it fails with a problem
    /// that names `container`: the file itself, or the archive that holds it.
    fn reserve(&mut self, container: &str, size: u64) -> Result<(), Problem>;

    /// Takes a file, which may be an archive in its turn.
    fn add(&mut self, path: &str, data: Blob) -> Result<(), Problem>;

    /// Keeps a note for the report, unless there are too many already.
    fn note(&mut self, note: Note);
}

/// Reads a member of an archive, and fails unless it has the `size` that it declares. A member may
/// be far larger than it says, so reading stops one byte past that size.
pub fn read_exactly(member: impl Read, size: u64) -> io::Result<Blob> {
    let mut data = Vec::new();
    member.take(size + 1).read_to_end(&mut data)?;
    if data.len() as u64 != size {
        return Err(io::Error::other("a file is not of its declared size"));
    }
    Ok(data.into())
}

/// Makes the problem of an archive that cannot be read.
pub fn corrupt(archive: &str, cause: impl ToString) -> Problem {
    Problem::CorruptArchive {
        file: archive.into(),
        cause: shorten(&cause.to_string(), MAX_SHOWN_CAUSE_CHARS),
    }
}
