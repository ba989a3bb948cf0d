//! Values that are worked out once, by whichever thread needs them first.

use crate::model::Digest;
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

/// A map that computes each value once. Each key has a slot of its own, so that a slow value keeps
/// no other key waiting.
pub struct Memo<T> {
    slots: Mutex<HashMap<u128, Arc<OnceLock<T>>>>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Memo {
            slots: Mutex::default(),
        }
    }
}

impl<T: Clone> Memo<T> {
    /// Returns the value under `key`, calling `make` if there is none yet.
    ///
    /// `make` must not use rayon. While it waited there, its thread could be given work that asks
    /// for the same key, and would then wait for itself.
    pub fn get(&self, key: Digest, make: impl FnOnce() -> T) -> T {
        self.slot(key).get_or_init(make).clone()
    }

    fn slot(&self, key: Digest) -> Arc<OnceLock<T>> {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        slots.entry(key.short()).or_default().clone()
    }
}
