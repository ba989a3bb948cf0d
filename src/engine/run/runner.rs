//! What every program needs in order to run: the sandbox, the cache and the toolchains.

use super::{cache::Cache, headers::Headers, memo::Memo, settings::Settings};
use crate::language::{Build, Toolchain, find_toolchain};
use crate::model::{Digest, Files, Language, Observation, Problem, Result};
use crate::sandbox::{Bundle, Job, Sandbox};
use std::sync::Arc;

/// Parsers and comparisons recurse into whatever a student has nested.
const THREAD_STACK_BYTES: usize = 16 << 20;

pub struct Runner {
    pub settings: Settings,
    pub sandbox: Sandbox,
    /// The sandbox's level of confinement.
    pub level: &'static str,
    pub cache: Cache,
    /// The adapters, which are compiled once for all students.
    pub shared_builds: Memo<Result<Build>>,
    pub headers: Headers,
    toolchains: Memo<Result<Arc<Toolchain>, Problem>>,
    /// What libraries would otherwise work out again in every run.
    library_caches: Memo<Result<Arc<Files>>>,
}

impl Runner {
    pub fn new(settings: Settings) -> Result<Runner> {
        // This fails only when the pool is there already, as it is for each regrade of `--watch`.
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(settings.jobs)
            .stack_size(THREAD_STACK_BYTES)
            .build_global();
        let cache = Cache::new(settings.cache.clone());
        let sandbox = Sandbox::new(settings.sandbox, settings.secrets.clone(), settings.jobs)?;
        Ok(Runner {
            settings,
            level: sandbox.level(),
            sandbox,
            cache,
            shared_builds: Memo::default(),
            headers: Headers::default(),
            toolchains: Memo::default(),
            library_caches: Memo::default(),
        })
    }

    /// Runs a job on this thread's own worker.
    pub fn execute(&self, job: &Job, bundle: &Bundle) -> Result<Observation> {
        let worker = rayon::current_thread_index().unwrap_or(0);
        self.sandbox.run(worker, job, bundle)
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, Problem> {
        // Only these keys of a language decide where its tools are.
        let key = Digest::default()
            .text(&language.name)
            .data(&language.tools)
            .data(&language.needs)
            .data(&language.locate);
        let python = self.settings.python.as_deref();
        self.toolchains
            .get(key, || find_toolchain(language, python).map(Arc::new))
    }

    /// Returns the files that a warm-up job writes. The job runs once for each state of the
    /// installed packages.
    pub fn library_caches(
        &self,
        warm_up: &Job,
        bundle: &Bundle,
        toolchain: &Toolchain,
    ) -> Result<Arc<Files>> {
        let key = Digest::default()
            .data(warm_up)
            .text(&toolchain.identity)
            .text(toolchain.packages_identity());
        self.library_caches.get(key.clone(), || {
            self.warm_up(&key.hex(), warm_up, bundle).map(Arc::new)
        })
    }

    /// Takes the job's files from the cache, or else runs the job and caches them.
    fn warm_up(&self, key: &str, job: &Job, bundle: &Bundle) -> Result<Files> {
        if let Some(files) = self.cache.get(key) {
            return Ok(files);
        }
        let seen = self.execute(job, bundle)?;
        if !seen.succeeded() {
            // The library is missing or broken, which the program's own run will tell.
            return Ok(Files::new());
        }
        self.cache.put(key, &seen.files);
        Ok(seen.files)
    }
}
