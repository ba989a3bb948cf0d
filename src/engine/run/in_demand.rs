//! Values that speed work up, and that are worth their own cost only if that work comes again.

use super::memo::Memo;
use crate::model::Digest;
use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

/// A precompiled header costs about what this many uses of it save.
const REQUESTS_TURNED_DOWN: usize = 2;

pub struct InDemand<T>(Memo<Arc<Demand<T>>>);

struct Demand<T> {
    requests: AtomicUsize,
    value: OnceLock<Arc<T>>,
}

impl<T> InDemand<T> {
    pub fn new() -> Self {
        InDemand(Memo::default())
    }

    /// Returns the value under `key`, calling `make` once it has been asked for often enough. Gives
    /// `None` until then, while another thread makes it, and for ever if that fails.
    pub fn get(&self, key: Digest, make: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
        let demand = self.0.get(key, Demand::none_yet);
        if demand.requests.fetch_add(1, Relaxed) == REQUESTS_TURNED_DOWN {
            demand.value.set(Arc::new(make()?)).ok()?;
        }
        demand.value.get().cloned()
    }
}

impl<T> Demand<T> {
    fn none_yet() -> Arc<Self> {
        Arc::new(Demand {
            requests: AtomicUsize::new(0),
            value: OnceLock::new(),
        })
    }
}
