//! Keeps the precompiled headers, and decides when one is worth making.
//!
//! At 100 MB one is too large for the cache, so it lasts only as long as the command.

use super::memo::Memo;
use crate::language::{Header, with_header_in};
use crate::model::Digest;
use crate::sandbox::Job;
use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};
use tempfile::TempDir;

/// A precompiled header costs about what this many uses of it save.
const BUILDS_WITHOUT_IT: usize = 2;

#[derive(Default)]
pub struct Headers(Memo<Arc<Demand>>);

#[derive(Default)]
struct Demand {
    builds: AtomicUsize,
    folder: OnceLock<TempDir>,
}

impl Headers {
    /// Returns the job with its header precompiled. Gives `None` until enough builds have wanted
    /// that, while another thread makes it, and for ever if that fails.
    pub fn speed_up(&self, job: &Job, header: &Header) -> Option<Job> {
        let demand = self.0.get(Digest::default().data(header), Arc::default);
        if demand.builds.fetch_add(1, Relaxed) == BUILDS_WITHOUT_IT {
            let folder = header.precompile(job).ok()?;
            demand.folder.set(folder).ok()?;
        }
        Some(with_header_in(demand.folder.get()?.path(), job))
    }
}
