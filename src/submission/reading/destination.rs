//! What the readers of zip and tar share: where their files go, and how they read one.

use crate::model::{Blob, Note, Problem, text::shorten};
use std::io::{self, Read};

const MAX_SHOWN_CAUSE: usize = 120;

/// Takes the files of a submission. It is asked about each before a byte of that file is read.
pub trait Destination {
    /// Learns that a file exists, since some mark others as litter.
    fn notice(&mut self, path: &str);

    /// Whether the file is worth reading.
    fn wants(&self, path: &str) -> bool;

    /// Refuses a size that would take the submission past its limit, and blames `container`.
    fn reserve(&mut self, container: &str, size: u64) -> Result<(), Problem>;

    /// Takes a file, which may be an archive in its turn.
    fn add(&mut self, path: &str, data: Blob) -> Result<(), Problem>;

    fn note(&mut self, note: Note);
}

/// Reads a member of an archive. It may be larger than it says, so no more than that is read.
pub fn read_exactly(member: impl Read, size: u64) -> io::Result<Blob> {
    let mut data = Vec::new();
    member.take(size + 1).read_to_end(&mut data)?;
    if data.len() as u64 != size {
        return Err(io::Error::other("a file is not of its declared size"));
    }
    Ok(data.into())
}

pub fn corrupt(archive: &str, cause: impl ToString) -> Problem {
    Problem::CorruptArchive {
        file: archive.into(),
        cause: shorten(&cause.to_string(), MAX_SHOWN_CAUSE),
    }
}
