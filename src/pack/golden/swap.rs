//! Replaces the `golden/` folders of several exercises.
//!
//! All the new sets are first written aside, and then each folder is swapped in one step. So a kill
//! at any moment leaves every exercise with a whole set, and a full disk changes none. A lock on
//! the exercise's folder keeps readers and other writers away in the meantime.

use crate::model::{Error, Files, Result, folder_of};
use std::{
    collections::BTreeSet,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

const GOLDEN: &str = "golden";
/// Where a new set waits. A pack's reader passes over names that start with a dot.
const STAGED: &str = ".golden-new";
/// Where the old set waits, on a file system that cannot exchange two names.
const RETIRED: &str = ".golden-old";

pub struct NewGoldens<'a> {
    /// The exercise's folder.
    pub folder: &'a Path,
    /// All that the exercise's `golden/` is to hold. With no files, the folder is removed.
    pub files: Files,
}

/// Replaces each exercise's `golden/` with its new set.
pub fn store(sets: &[NewGoldens]) -> Result<()> {
    let _locks = lock_all(sets);
    let result = stage_and_swap(sets);
    // The staging folder now holds the old set or, after a failure, some of the new one.
    for set in sets {
        remove_if_present(&set.folder.join(STAGED));
    }
    result
}

/// Keeps `store` from replacing an exercise's goldens, until the result is dropped.
pub fn hold(folder: &Path) -> Option<File> {
    lock_folder(folder, File::lock_shared)
}

/// Locks every set's folder, always in one order, so that two commands never wait for each other.
fn lock_all(sets: &[NewGoldens]) -> Vec<File> {
    let folders: BTreeSet<PathBuf> = sets
        .iter()
        .filter_map(|set| set.folder.canonicalize().ok())
        .collect();
    folders
        .iter()
        .filter_map(|folder| lock_folder(folder, File::lock))
        .collect()
}

/// Locks a folder until the result is dropped. Returns `None` if it cannot, as on a file system
/// that has no locks; the caller then goes on without one.
fn lock_folder(folder: &Path, lock: fn(&File) -> io::Result<()>) -> Option<File> {
    let folder = File::open(folder).ok()?;
    lock(&folder).ok()?;
    Some(folder)
}

fn stage_and_swap(sets: &[NewGoldens]) -> Result<()> {
    for set in sets {
        stage(set).map_err(|error| Error::write(&set.folder.join(GOLDEN), error))?;
    }
    for set in sets {
        swap(set).map_err(|error| Error::write(set.folder, error))?;
    }
    Ok(())
}

fn stage(set: &NewGoldens) -> io::Result<()> {
    let staged = set.folder.join(STAGED);
    remove_if_present(&staged);
    fs::create_dir_all(&staged)?;
    // Keeps git from changing line ends.
    fs::write(staged.join(".gitattributes"), "* -text\n")?;
    for (name, data) in &set.files {
        fs::create_dir_all(staged.join(folder_of(name)))?;
        fs::write(staged.join(name), &**data)?;
    }
    Ok(())
}

fn swap(set: &NewGoldens) -> io::Result<()> {
    let staged = set.folder.join(STAGED);
    let golden = set.folder.join(GOLDEN);
    if !golden.exists() {
        fs::rename(&staged, &golden)?;
    } else if exchange(&staged, &golden).is_err() {
        // Windows and some network file systems cannot exchange, so there it takes two steps.
        let retired = set.folder.join(RETIRED);
        remove_if_present(&retired);
        fs::rename(&golden, &retired)?;
        fs::rename(&staged, &golden)?;
        fs::remove_dir_all(&retired)?;
    }
    if set.files.is_empty() {
        fs::remove_dir_all(&golden)?;
    }
    Ok(())
}

#[cfg(unix)]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(windows)]
fn exchange(_one: &Path, _other: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn remove_if_present(folder: &Path) {
    let _ = fs::remove_dir_all(folder);
}
