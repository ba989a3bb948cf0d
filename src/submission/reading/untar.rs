//! Reads a tar, compressed or not.
//!
//! A tar has no list of its members, so all of it has to be read past, litter included. Two limits
//! keep a small file from taking long or filling the memory: one on the whole stream, and one on
//! what may be read for each member.

use super::{
    destination::{Destination, corrupt, read_exactly},
    file_names::{member_name, unpacked_path},
    limits::{MAX_SHOWN_PATH_CHARS, MIB, too_large},
    litter::is_litter,
};
use crate::model::{Note, Problem, folder_of, text::shorten};
use std::{
    cell::Cell,
    io::{self, ErrorKind, Read},
};

const MAX_STREAM_BYTES: u64 = 512 * MIB;
/// What a member counts for beyond its size and name, so that empty ones cannot be endless.
const BYTES_FOR_A_MEMBER: u64 = 4096;
/// How many bytes one member's headers may take. The tar library reads a long name whole, so this
/// has to be small.
const HEADER_ROOM: u64 = MIB;

pub fn untar(into: &mut impl Destination, archive: &str, stream: impl Read) -> Result<(), Problem> {
    let allowance = &Cell::new(HEADER_ROOM);
    let mut tar = tar::Archive::new(Metered { stream, allowance });
    let mut streamed_bytes: u64 = 0;
    for member in tar.entries().map_err(|error| problem_of(archive, error))? {
        let member = member.map_err(|error| problem_of(archive, error))?;
        let name = member_name(&member.path_bytes());
        streamed_bytes = streamed_bytes
            .saturating_add(member.size())
            .saturating_add(BYTES_FOR_A_MEMBER + name.len() as u64);
        if streamed_bytes > MAX_STREAM_BYTES {
            return Err(too_large(archive));
        }
        // Enough for this member's content, and the next one's headers.
        allowance.set(member.size() + HEADER_ROOM);
        take_member(into, archive, &name, member)?;
    }
    Ok(())
}

/// Adds a member if it is a regular file that is wanted. A link only gets a note.
fn take_member(
    into: &mut impl Destination,
    archive: &str,
    name: &str,
    member: tar::Entry<impl Read>,
) -> Result<(), Problem> {
    into.notice(&format!("{}{name}", folder_of(archive)));
    let kind = member.header().entry_type();
    if (kind.is_symlink() || kind.is_hard_link()) && !is_litter(name) {
        let file = shorten(name, MAX_SHOWN_PATH_CHARS);
        into.note(Note::LinkIgnored { file });
    }
    if !kind.is_file() {
        return Ok(());
    }
    let path = unpacked_path(archive, name)?;
    if !into.wants(&path) {
        return Ok(());
    }
    let size = member.size();
    into.reserve(archive, size)?;
    let data = read_exactly(member, size).map_err(|error| problem_of(archive, error))?;
    into.add(&path, data)
}

fn problem_of(archive: &str, error: io::Error) -> Problem {
    match error.kind() {
        ErrorKind::FileTooLarge => too_large(archive),
        _ => corrupt(archive, error),
    }
}

/// A stream that fails once more than its allowance has been read.
struct Metered<'a, R> {
    stream: R,
    /// How many more bytes may be read. It is a `Cell`, since it is renewed while the tar library
    /// owns the stream.
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        let Some(left) = self.allowance.get().checked_sub(count as u64) else {
            return Err(ErrorKind::FileTooLarge.into());
        };
        self.allowance.set(left);
        Ok(count)
    }
}
