//! Keeps the precompiled headers, and decides when one is worth making.
//!
//! One costs about three builds, and is as large as a fifth of the cache. So it is made only once
//! a few builds have wanted it, and lasts only as long as the command.

use super::memo::Memo;
use crate::language::{Header, with_header_in};
use crate::model::Digest;
use crate::sandbox::{Job, temporary_folder};
use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};
use tempfile::TempDir;

const BUILDS_WITHOUT_IT: usize = 2;

#[derive(Default)]
pub struct Headers(Memo<Arc<Demand>>);

#[derive(Default)]
struct Demand {
    builds: AtomicUsize,
    folder: OnceLock<TempDir>,
}

impl Headers {
    /// Returns the job with its header precompiled, or `None` while there is no such header. No
    /// build waits while another thread makes it.
    pub fn speed_up(&self, job: &Job, header: &Header) -> Option<Job> {
        let demand = self.0.get(Digest::default().data(header), Arc::default);
        if demand.builds.fetch_add(1, Relaxed) == BUILDS_WITHOUT_IT {
            let folder = temporary_folder().ok()?;
            header.precompile(folder.path(), job).ok()?;
            demand.folder.set(folder).ok()?;
        }
        Some(with_header_in(demand.folder.get()?.path(), job))
    }
}
