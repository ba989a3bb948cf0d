//! The remembered runs of one program on one exercise.
//!
//! Each run is looked up alone, but all are stored as one entry of the cache, when the shelf is
//! dropped. A class would otherwise make a file for every student and case.

use super::cache::Cache;
use crate::model::{Digest, Ending, Observation};
use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// The same number on every Unix. Windows has no such signal.
const SIGKILL: i32 = 9;

/// The most that one shelf holds. Runs that do not fit are not remembered.
const MOST_BYTES: usize = 8 << 20;
/// About what a run takes beyond its outputs.
const BYTES_OF_AN_EMPTY_RUN: usize = 64;

pub struct Shelf<'a> {
    /// Where the runs are stored. `None` for a shelf that remembers nothing.
    place: Option<PlaceInCache<'a>>,
    contents: Mutex<ShelvedRuns>,
}

struct PlaceInCache<'a> {
    cache: &'a Cache,
    key: String,
}

#[derive(Default)]
struct ShelvedRuns {
    /// The runs of earlier commands that this one has not asked for. They are the first to go.
    old: BTreeMap<u128, Observation>,
    /// The runs that will be stored.
    kept: BTreeMap<u128, Observation>,
    kept_bytes: usize,
    has_new_runs: bool,
    /// Whether the machine had a fault, so that nothing is to be stored.
    is_spoilt: bool,
}

impl<'a> Shelf<'a> {
    /// Makes a shelf that remembers nothing.
    pub fn none() -> Self {
        Shelf {
            place: None,
            contents: Mutex::default(),
        }
    }

    pub(super) fn open(cache: &'a Cache, key: Digest) -> Self {
        if !cache.is_on() {
            return Shelf::none();
        }
        let key = key.text(&cache.binary_stamp).hex();
        let runs = ShelvedRuns {
            old: cache.get(&key).unwrap_or_default(),
            ..ShelvedRuns::default()
        };
        Shelf {
            place: Some(PlaceInCache { cache, key }),
            contents: Mutex::new(runs),
        }
    }

    pub fn remembers(&self) -> bool {
        self.place.is_some()
    }

    /// Looks a run up, and marks it as one to store again.
    pub(super) fn get(&self, key: u128) -> Option<Observation> {
        let mut runs = self.runs();
        let Some(seen) = runs.old.remove(&key) else {
            return runs.kept.get(&key).cloned();
        };
        runs.keep_if_room(key, seen.clone());
        Some(seen)
    }

    /// Remembers a run, unless it timed out or was killed.
    pub(super) fn put(&self, key: u128, seen: &Observation) {
        // A timeout may be the machine's doing, and so may a kill from outside.
        if matches!(
            seen.ending,
            Ending::Cpu | Ending::Wall | Ending::Signalled(SIGKILL)
        ) {
            return;
        }
        let mut runs = self.runs();
        runs.has_new_runs = true;
        runs.keep_if_room(key, seen.clone());
    }

    /// Keeps this command's runs from being stored. After a fault of the machine, none can be
    /// trusted.
    pub fn spoil(&self) {
        self.runs().is_spoilt = true;
    }

    fn runs(&self) -> MutexGuard<'_, ShelvedRuns> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Shelf<'_> {
    fn drop(&mut self) {
        let Some(place) = &self.place else {
            return;
        };
        let mut runs = self.runs();
        if !runs.has_new_runs || runs.is_spoilt {
            return;
        }
        for (key, seen) in std::mem::take(&mut runs.old) {
            runs.keep_if_room(key, seen);
        }
        place.cache.put(&place.key, &runs.kept);
    }
}

impl ShelvedRuns {
    /// Adds a run to those that will be stored, unless it is there already or there is no room.
    fn keep_if_room(&mut self, key: u128, seen: Observation) {
        let bytes = size_of_run(&seen);
        if self.kept_bytes + bytes > MOST_BYTES || self.kept.contains_key(&key) {
            return;
        }
        self.kept.insert(key, seen);
        self.kept_bytes += bytes;
    }
}

fn size_of_run(seen: &Observation) -> usize {
    let streams = seen.stdout.len() + seen.stderr.len() + seen.channel.len();
    let files: usize = seen.files.values().map(|data| data.len()).sum();
    BYTES_OF_AN_EMPTY_RUN + streams + files
}
