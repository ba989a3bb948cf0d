//! Fills, measures and empties a folder that a program has had its hands on.
//!
//! The program may have taken permissions away, or nested folders deeper than any path can name.
//! Neither may hide a file from the limit on disk, or leave it there for the next student's run.

use super::system::files::{create, unlock};
use crate::model::{Files, folder_of};
use std::{
    fs::{self, DirEntry},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

/// What a name in a folder is taken to cost, so that empty files count too.
pub const ENTRY_BYTES: u64 = 4096;
pub const MAX_DEPTH: usize = 48;

/// Writes files into a folder, with these permissions. Fails if one of them already exists.
pub fn place(folder: &Path, files: &Files, permissions: u32) -> io::Result<()> {
    for (name, data) in files {
        if name.contains('/') {
            fs::create_dir_all(folder.join(folder_of(name)))?;
        }
        create(folder, name, permissions)?.write_all(data)?;
    }
    Ok(())
}

/// Counts the bytes in a folder. One that is too deep to measure is larger than any limit.
pub fn size(folder: &Path) -> u64 {
    size_at_depth(folder, 0)
}

fn size_at_depth(folder: &Path, depth: usize) -> u64 {
    let listed = match entries(folder) {
        _ if depth > MAX_DEPTH => return u64::MAX,
        Err(error) if error.kind() == ErrorKind::InvalidFilename => return u64::MAX,
        // The program is running, and may just have removed it.
        Err(_) => return 0,
        Ok(listed) => listed,
    };
    let mut total: u64 = 0;
    for entry in listed {
        let bytes = match entry.metadata() {
            Ok(metadata) if metadata.is_dir() => size_at_depth(&entry.path(), depth + 1),
            Ok(metadata) => metadata.len(),
            Err(_) => 0,
        };
        total = total.saturating_add(bytes).saturating_add(ENTRY_BYTES);
    }
    total
}

/// Removes all that is in `top`. Each folder is moved up into `top` before it is emptied, so no
/// depth defeats the removal.
pub fn empty(top: &Path) -> io::Result<()> {
    let mut pending = vec![top.to_path_buf()];
    let mut next_number = 0;
    while let Some(folder) = pending.pop() {
        for entry in entries(&folder)? {
            let path = entry.path();
            if !entry.file_type()?.is_dir() {
                // Windows removes a link to a folder as it does a folder.
                fs::remove_file(&path).or_else(|_| fs::remove_dir(&path))?;
            } else if folder == top {
                pending.push(path);
            } else {
                let moved = free_name(top, &mut next_number);
                unlock(&path, &entry.metadata()?);
                fs::rename(&path, &moved)?;
                pending.push(moved);
            }
        }
        if folder != top {
            fs::remove_dir(folder)?;
        }
    }
    Ok(())
}

/// Returns a path in the folder with the next of `.0`, `.1` and so on that is not taken.
fn free_name(folder: &Path, next_number: &mut u64) -> PathBuf {
    loop {
        let path = folder.join(format!(".{next_number}"));
        *next_number += 1;
        if path.symlink_metadata().is_err() {
            return path;
        }
    }
}

/// Lists a folder, first taking back any permission that the program removed from it.
fn entries(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let metadata = folder.symlink_metadata()?;
    if !metadata.is_dir() {
        return Err(ErrorKind::NotADirectory.into());
    }
    unlock(folder, &metadata);
    fs::read_dir(folder)?.collect()
}

#[cfg(test)]
mod tests {
    use super::{MAX_DEPTH, empty, size};
    use std::fs;

    #[test]
    fn a_folder_too_deep_to_measure_is_over_any_limit_and_is_still_emptied() {
        let top = tempfile::tempdir().unwrap();
        // These have the first name that the removal would move a folder to.
        fs::create_dir_all(top.path().join(".0/".repeat(MAX_DEPTH + 1))).unwrap();
        assert_eq!(size(top.path()), u64::MAX);
        empty(top.path()).unwrap();
        assert_eq!(size(top.path()), 0);
    }
}
