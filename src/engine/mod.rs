//! Grades, blesses and checks, by putting the other modules together.

mod bless;
mod cache;
mod candidate;
mod check;
mod evaluate;
mod export;
mod fuzz;
mod grade;
mod judge;
mod machine;
mod mutants;
mod program;
mod record;
mod score;
mod suite;

pub use bless::{Blessing, Change};
pub use cache::default_folder as default_cache;
pub use check::Finding;
pub use fuzz::{Budget, Search, can_fuzz};
pub use mutants::{Mutation, Survivor};
pub use suite::Suite;

use crate::language::Toolchain;
use crate::model::{
    Digest, Files, Language, PackInfo, Problem, REPORT_FORMAT, Report, Result, SubmissionReport,
};
use crate::sandbox::{Mode, Sandbox};
use cache::Cache;
use program::Program;
use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

pub struct Options {
    pub jobs: usize,
    /// Draw new inputs from this seed, in place of the goldens.
    pub seed: Option<u64>,
    pub cache: Option<PathBuf>,
    /// Builds that came with the pack, for a machine without their compiler.
    pub prebuilt: Option<PathBuf>,
    pub python: Option<PathBuf>,
    pub warm: bool,
    pub sandbox: Mode,
    pub readable: Vec<PathBuf>,
    pub secrets: Vec<PathBuf>,
    /// How many failures of each criterion keep their details.
    pub details: usize,
    pub progress: Box<dyn Fn(Progress) + Send + Sync>,
}

pub enum Progress {
    Planned(usize),
    Done(usize),
}

pub struct Engine {
    pub options: Options,
    pub sandbox: Sandbox,
    level: &'static str,
    cache: Cache,
    toolchains: Memo<Result<Arc<Toolchain>, Problem>>,
    /// Judges and generators, which are built once for everyone.
    tools: Memo<Arc<Program>>,
    /// Whether a program that does nothing works, for each language and set of limits.
    health: Memo<Result<()>>,
    /// What libraries would otherwise work out again in every run.
    library_caches: Memo<Result<Arc<Files>>>,
}

/// Values that are worked out once, by whichever thread needs them first.
struct Memo<T>(Mutex<HashMap<u128, Arc<OnceLock<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Memo(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    /// `make` must not use rayon: a thread that waits here could be stolen into its own wait.
    fn get(&self, key: Digest, make: impl FnOnce() -> T) -> T {
        let slot = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key.short())
            .or_default()
            .clone();
        slot.get_or_init(make).clone()
    }
}

impl Engine {
    pub fn new(options: Options) -> Result<Engine> {
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(options.jobs)
            .stack_size(16 << 20);
        // It fails only when the pool is there already, from an earlier engine.
        let _ = threads.build_global();
        let cache = Cache::new(options.cache.clone());
        let sandbox = Sandbox::new(options.sandbox, options.secrets.clone(), options.jobs)?;
        let level = sandbox.level();
        Ok(Engine {
            options,
            sandbox,
            level,
            cache,
            toolchains: Memo::default(),
            tools: Memo::default(),
            health: Memo::default(),
            library_caches: Memo::default(),
        })
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, Problem> {
        let key = Digest::default().data(&(
            &language.name,
            &language.tools,
            &language.needs,
            &language.locate,
        ));
        self.toolchains.get(key, || {
            crate::language::find_toolchain(language, self.options.python.as_deref()).map(Arc::new)
        })
    }

    pub fn report(
        &self,
        pack: Option<String>,
        suites: &[Suite],
        submissions: Vec<SubmissionReport>,
    ) -> Report {
        let exercises = suites.iter().map(|suite| &suite.exercise);
        let fingerprints = exercises
            .map(|exercise| (exercise.id.clone(), exercise.fingerprint.clone()))
            .collect();
        let none = pack.is_none() && suites.iter().all(|suite| suite.exercise.folder.is_some());
        let pack = PackInfo {
            path: pack,
            none,
            fingerprints,
            seed: self.options.seed,
        };
        Report {
            format: REPORT_FORMAT,
            pack,
            sandbox: self.level.into(),
            shard: None,
            submissions,
        }
    }

    fn advance(&self, progress: Progress) {
        (self.options.progress)(progress);
    }
}
