//! Builds and runs, remembered on disk by the content of all that can change them.
//!
//! Entries are replaced atomically and carry a checksum, so runs need no lock and damage is a miss.

use crate::model::{Digest, Ending, Observation};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    collections::BTreeMap,
    env, fs,
    io::Write,
    os::unix::fs::{DirBuilderExt, MetadataExt},
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, SystemTime},
};

const DEFAULT_MIB: u64 = 512;
/// One submission's runs of one exercise; beyond this, more runs are not remembered.
const SHELF_BYTES: usize = 8 << 20;
const ENDING: &str = "entry";

pub fn default_folder() -> Option<PathBuf> {
    let variable = |name: &str| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let shared = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    variable("GABARITO_CACHE_DIR").or_else(|| Some(shared()?.join("gabarito")))
}

pub struct Cache {
    folder: Option<PathBuf>,
    most: u64,
    written: AtomicU64,
    /// Runs depend on this very binary, which holds the adapters and the sandbox.
    pub binary: String,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>) -> Cache {
        let folder = folder.filter(|folder| {
            fs::DirBuilder::new()
                .recursive(true)
                .mode(0o700)
                .create(folder)
                .is_ok()
        });
        let mib = env::var("GABARITO_CACHE_MIB")
            .ok()
            .and_then(|mib| mib.parse().ok())
            .unwrap_or(DEFAULT_MIB);
        let binary = env::current_exe()
            .and_then(fs::metadata)
            .map(|found| (found.len(), found.mtime(), found.mtime_nsec()));
        Cache {
            folder,
            most: mib.saturating_mul(1 << 20),
            written: AtomicU64::new(0),
            binary: format!("{binary:?}"),
        }
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{key}.{ENDING}")))
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let path = self.path(key)?;
        let data = fs::read(&path).ok()?;
        let (sum, body) = data.split_first_chunk::<32>()?;
        let value = (*sum == Digest::default().text(key).field(body).bytes())
            .then(|| postcard::from_bytes(body).ok())??;
        // The date says when an entry was last useful; to the hour is enough.
        if path
            .metadata()
            .and_then(|found| found.modified())
            .is_ok_and(|time| time + Duration::from_secs(3600) < SystemTime::now())
        {
            let _ = fs::File::open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        }
        Some(value)
    }

    /// Failing to remember is never an error.
    pub fn put(&self, key: &str, value: &impl Serialize) -> Option<()> {
        let (folder, body) = (self.folder.as_ref()?, postcard::to_stdvec(value).ok()?);
        let mut file = tempfile::Builder::new()
            .suffix(&format!(".{ENDING}"))
            .tempfile_in(folder)
            .ok()?;
        file.write_all(&[&Digest::default().text(key).field(&body).bytes()[..], &body].concat())
            .ok()?;
        file.persist(self.path(key)?).ok()?;
        if self.written.fetch_add(body.len() as u64 + 4096, Relaxed) > self.most / 8 {
            self.prune();
        }
        Some(())
    }

    /// Removes the least recently used entries, and nothing that is not an entry.
    fn prune(&self) {
        let Some(folder) = self
            .folder
            .as_ref()
            .filter(|_| self.written.swap(0, Relaxed) > 0)
        else {
            return;
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let ours = entries.filter(|entry| {
            entry
                .path()
                .extension()
                .is_some_and(|ending| ending == ENDING)
        });
        let mut dated: Vec<_> = ours
            .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
            .collect();
        dated.sort_by_key(|(found, _)| std::cmp::Reverse(found.modified().ok()));
        let mut total = 0;
        for (found, path) in dated {
            total += found.len().next_multiple_of(4096);
            if total > self.most {
                let _ = fs::remove_file(path);
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.prune();
    }
}

/// The runs of one program on one exercise: each is looked up alone, and all are stored as one file.
pub struct Shelf<'a> {
    cache: &'a Cache,
    /// Nothing is remembered without one.
    key: Option<String>,
    state: Mutex<Runs>,
}

#[derive(Default)]
struct Runs {
    stored: BTreeMap<u128, Observation>,
    used: BTreeMap<u128, Observation>,
    bytes: usize,
    is_changed: bool,
    is_spoilt: bool,
}

impl Runs {
    fn keep(&mut self, key: u128, seen: Observation) {
        let bytes = 64
            + [&seen.stdout, &seen.stderr, &seen.channel]
                .into_iter()
                .chain(seen.files.values())
                .map(|data| data.len())
                .sum::<usize>();
        if self.bytes + bytes <= SHELF_BYTES && self.used.insert(key, seen).is_none() {
            self.bytes += bytes;
        }
    }
}

impl<'a> Shelf<'a> {
    pub fn open(cache: &'a Cache, key: Option<Digest>) -> Self {
        let key = key
            .filter(|_| cache.folder.is_some())
            .map(|key| key.text(&cache.binary).hex());
        let stored = key
            .as_ref()
            .and_then(|key| cache.get(key))
            .unwrap_or_default();
        Shelf {
            cache,
            key,
            state: Mutex::new(Runs {
                stored,
                ..Runs::default()
            }),
        }
    }

    /// After a fault of the machine, none of these runs can be trusted, so none is remembered.
    pub fn spoil(&self) {
        self.state
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_spoilt = true;
    }

    pub fn get_or<E>(
        &self,
        key: impl FnOnce() -> u128,
        run: impl FnOnce() -> Result<Observation, E>,
    ) -> Result<Observation, E> {
        if self.key.is_none() {
            return run();
        }
        let (key, runs) = (key(), || {
            self.state.lock().unwrap_or_else(PoisonError::into_inner)
        });
        let known = {
            let mut runs = runs();
            runs.stored
                .remove(&key)
                .or_else(|| runs.used.get(&key).cloned())
        };
        let is_new = known.is_none();
        let seen = known.map_or_else(run, Ok)?;
        // A timeout may be the machine's doing, and so may a kill from outside.
        if !matches!(
            seen.ending,
            Ending::Cpu | Ending::Wall | Ending::Signalled(9)
        ) {
            let mut runs = runs();
            runs.is_changed |= is_new;
            runs.keep(key, seen.clone());
        }
        Ok(seen)
    }
}

impl Drop for Shelf<'_> {
    fn drop(&mut self) {
        let runs = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let (Some(key), true) = (&self.key, runs.is_changed && !runs.is_spoilt) {
            for (key, seen) in std::mem::take(&mut runs.stored) {
                runs.keep(key, seen);
            }
            self.cache.put(key, &runs.used);
        }
    }
}
