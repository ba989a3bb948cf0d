//! Builds and runs, remembered on disk under a digest of all that can change them.
//!
//! An entry is one file: a checksum, then the value. Entries are replaced atomically, so several
//! graders can share the folder with no lock, and a damaged entry is only a miss. Failing to
//! remember is never an error.

use crate::model::Digest;
use etcetera::BaseStrategy;
use serde::{Serialize, de::DeserializeOwned};
use std::{
    cmp::Reverse,
    env, fs,
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, MetadataExt},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, SystemTime},
};

const DEFAULT_MIB: u64 = 512;
const ENDING: &str = "entry";
/// The least that a file takes on disk.
const BLOCK_BYTES: u64 = 4096;
/// An entry's date says when it was last useful, and to the hour is enough.
const DATE_PRECISION: Duration = Duration::from_secs(3600);

pub fn default_folder() -> Option<PathBuf> {
    if let Some(chosen) = env::var_os("GABARITO_CACHE_DIR")
        && !chosen.is_empty()
    {
        return Some(chosen.into());
    }
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.cache_dir().join("gabarito"))
}

pub struct Cache {
    /// `None` if the cache is off, or cannot be made.
    folder: Option<PathBuf>,
    most_bytes: u64,
    bytes_since_pruning: AtomicU64,
    /// Names this very binary. Runs depend on it, since it holds the adapters and the sandbox.
    pub binary: String,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>) -> Cache {
        Cache {
            folder: folder.filter(|folder| create_private(folder).is_ok()),
            most_bytes: chosen_mib().unwrap_or(DEFAULT_MIB).saturating_mul(1 << 20),
            bytes_since_pruning: AtomicU64::new(0),
            binary: binary_stamp().unwrap_or_default(),
        }
    }

    pub fn is_on(&self) -> bool {
        self.folder.is_some()
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let path = entry_path(self.folder.as_ref()?, key);
        let entry = fs::read(&path).ok()?;
        let (stored_checksum, body) = entry.split_first_chunk()?;
        if *stored_checksum != checksum(key, body) {
            return None;
        }
        let _ = mark_as_used(&path);
        postcard::from_bytes(body).ok()
    }

    pub fn put(&self, key: &str, value: &impl Serialize) {
        let Some(folder) = &self.folder else {
            return;
        };
        let Ok(bytes) = write_entry(folder, key, value) else {
            return;
        };
        // Pruning reads the whole folder, so it waits until there is enough that is new.
        let new_bytes = self
            .bytes_since_pruning
            .fetch_add(bytes + BLOCK_BYTES, Relaxed);
        if new_bytes > self.most_bytes / 8 {
            self.prune();
        }
    }

    /// Removes the least recently used entries, until the rest fit.
    fn prune(&self) {
        let Some(folder) = &self.folder else {
            return;
        };
        if self.bytes_since_pruning.swap(0, Relaxed) == 0 {
            return;
        }
        let mut total = 0;
        for entry in entries_newest_first(folder) {
            total += entry.bytes;
            if total > self.most_bytes {
                let _ = fs::remove_file(entry.path);
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.prune();
    }
}

/// Runs hold the answers to hidden cases, so only this user may read them.
fn create_private(folder: &Path) -> io::Result<()> {
    fs::DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)
}

fn chosen_mib() -> Option<u64> {
    env::var("GABARITO_CACHE_MIB").ok()?.parse().ok()
}

fn binary_stamp() -> io::Result<String> {
    let found = env::current_exe()?.metadata()?;
    Ok(format!(
        "{} {} {}",
        found.len(),
        found.mtime(),
        found.mtime_nsec()
    ))
}

fn entry_path(folder: &Path, key: &str) -> PathBuf {
    folder.join(format!("{key}.{ENDING}"))
}

/// It covers the key too, so that one entry cannot pass for another.
fn checksum(key: &str, body: &[u8]) -> [u8; 32] {
    Digest::default().text(key).field(body).bytes()
}

/// Gives the size of the value.
fn write_entry(folder: &Path, key: &str, value: &impl Serialize) -> io::Result<u64> {
    let body = postcard::to_stdvec(value).map_err(io::Error::other)?;
    // With the same ending, a file that a killed grader leaves behind is pruned in its turn.
    let mut file = tempfile::NamedTempFile::with_suffix_in(format!(".{ENDING}"), folder)?;
    file.write_all(&checksum(key, &body))?;
    file.write_all(&body)?;
    file.persist(entry_path(folder, key))?;
    Ok(body.len() as u64)
}

fn mark_as_used(path: &Path) -> io::Result<()> {
    let now = SystemTime::now();
    if path.metadata()?.modified()? + DATE_PRECISION < now {
        fs::File::open(path)?.set_modified(now)?;
    }
    Ok(())
}

struct EntryOnDisk {
    path: PathBuf,
    bytes: u64,
    last_used: Option<SystemTime>,
}

/// Any other file in the folder is not ours, and is left alone.
fn entries_newest_first(folder: &Path) -> Vec<EntryOnDisk> {
    let Ok(listing) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut entries = Vec::new();
    for file in listing.flatten() {
        let path = file.path();
        if path.extension().is_some_and(|ending| ending == ENDING)
            && let Ok(found) = file.metadata()
        {
            entries.push(EntryOnDisk {
                path,
                bytes: found.len().next_multiple_of(BLOCK_BYTES),
                last_used: found.modified().ok(),
            });
        }
    }
    entries.sort_by_key(|entry| Reverse(entry.last_used));
    entries
}
