//! Permissions, links and free room, as Unix has them.

use super::os;
use rustix::fs::{OFlags, statvfs};
use std::{
    fs::{File, Metadata, OpenOptions},
    io,
    os::unix::fs::{MetadataExt, OpenOptionsExt},
    path::Path,
};

/// Where an adapter that cannot use descriptors 3 and 4 finds them by name.
pub const REQUEST_PATH: &str = "/dev/fd/3";
pub const CHANNEL_PATH: &str = "/dev/fd/4";

const OWNER_READS: u32 = 0o400;
const OWNER_READS_AND_WRITES: u32 = 0o600;
const OWNER_DOES_ALL: u32 = 0o700;
const USUAL_FOLDER: u32 = 0o755;

/// Makes a file with these permissions. Fails if it exists.
pub fn create(folder: &Path, name: &str, permissions: u32) -> io::Result<File> {
    OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(permissions)
        .open(folder.join(name))
}

/// Opens a file that a program wrote, even if it took away the permission to, and never by a link.
pub fn open_written(path: &Path, metadata: &Metadata) -> io::Result<File> {
    if metadata.mode() & OWNER_READS == 0 {
        os::chmod(path, OWNER_READS_AND_WRITES);
    }
    let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK;
    OpenOptions::new()
        .read(true)
        .custom_flags(flags.bits() as i32)
        .open(path)
}

/// Takes back any permission that a program removed from a folder.
pub fn unlock(folder: &Path, metadata: &Metadata) {
    if metadata.mode() & OWNER_DOES_ALL != OWNER_DOES_ALL {
        // With a final slash the call fails if a file has taken the folder's place.
        os::chmod(&folder.join(""), USUAL_FOLDER);
    }
}

/// Returns the room left on the folder's disk, if that tells its size.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = statvfs(folder).ok()?;
    (disk.f_blocks > 0).then(|| disk.f_bavail * disk.f_frsize)
}
