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
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, SystemTime},
};

const DEFAULT_MIB: u64 = 512;
/// The extension of an entry's file.
const ENDING: &str = "entry";
/// The least that a file takes on disk.
const BLOCK_BYTES: u64 = 4096;
/// How old an entry's modification time, which records its last use, may get before it is renewed.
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
    /// Where the entries are kept. `None` if the cache is off, or its folder cannot be made.
    folder: Option<PathBuf>,
    most_bytes: u64,
    bytes_since_pruning: AtomicU64,
    /// Identifies this build of gabarito. Runs depend on it, since it holds the adapters and the
    /// sandbox.
    pub binary_stamp: String,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>) -> Cache {
        Cache {
            folder: folder.filter(|folder| create_private(folder).is_ok()),
            most_bytes: chosen_mib().unwrap_or(DEFAULT_MIB).saturating_mul(1 << 20),
            bytes_since_pruning: AtomicU64::new(0),
            binary_stamp: binary_stamp().unwrap_or_default(),
        }
    }

    pub fn is_on(&self) -> bool {
        self.folder.is_some()
    }

    /// Reads the value under `key`, and marks it as used. A missing or damaged entry gives `None`.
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

    /// Stores the value under `key`, ignoring any failure. May prune older entries.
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

    /// Removes the least recently used entries, until the rest fit. Does nothing if no entry was
    /// written since the last pruning.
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

/// Creates a folder that only this user may read, since runs hold the answers to hidden cases.
fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn chosen_mib() -> Option<u64> {
    env::var("GABARITO_CACHE_MIB").ok()?.parse().ok()
}

/// Returns the size and modification time of the running executable.
fn binary_stamp() -> io::Result<String> {
    let metadata = env::current_exe()?.metadata()?;
    Ok(format!("{} {:?}", metadata.len(), metadata.modified()?))
}

fn entry_path(folder: &Path, key: &str) -> PathBuf {
    folder.join(format!("{key}.{ENDING}"))
}

/// Digests an entry's body together with its key, so that one entry cannot pass for another.
fn checksum(key: &str, body: &[u8]) -> [u8; 32] {
    Digest::default().text(key).field(body).bytes()
}

/// Writes an entry atomically, and returns the size of its value in bytes.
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
        fs::File::options()
            .write(true)
            .open(path)?
            .set_modified(now)?;
    }
    Ok(())
}

struct EntryOnDisk {
    path: PathBuf,
    bytes: u64,
    last_used: Option<SystemTime>,
}

/// Lists the entries, most recently used first. Any other file in the folder is not ours, and is
/// left out.
fn entries_newest_first(folder: &Path) -> Vec<EntryOnDisk> {
    let Ok(listing) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut entries = Vec::new();
    for file in listing.flatten() {
        let path = file.path();
        if path.extension().is_some_and(|ending| ending == ENDING)
            && let Ok(metadata) = file.metadata()
        {
            entries.push(EntryOnDisk {
                path,
                bytes: metadata.len().next_multiple_of(BLOCK_BYTES),
                last_used: metadata.modified().ok(),
            });
        }
    }
    entries.sort_by_key(|entry| Reverse(entry.last_used));
    entries
}
