//! Builds a program once, on first need, and runs it.

use super::{Engine, cache::Shelf, machine};
use crate::compare::head;
use crate::language::{Target, Task, Toolchain, add_library_caches};
use crate::model::{
    Blob, Case, Digest, Ending, Error, Exercise, Files, Input, Language, Limits, Mistake,
    Observation, Problem, Result, Source, interrupted, text,
};
use crate::pack::Store;
use crate::sandbox::{Bundle, Job};
use crate::submission::{Finder, Submission};
use std::{
    path::PathBuf,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

/// What a build made, or the compiler's message.
pub type Built = Result<Arc<Bundle>, Blob>;

enum NoRun {
    DidNotCompile(Blob),
    Error(Error),
}

impl From<Error> for NoRun {
    fn from(error: Error) -> NoRun {
        NoRun::Error(error)
    }
}

pub struct Program {
    pub target: Target,
    key: String,
    readable: Vec<PathBuf>,
    toolchain: OnceLock<Result<Arc<Toolchain>, Problem>>,
    built: OnceLock<Result<Built>>,
}

impl Engine {
    pub(super) fn program(&self, target: Target, exercise: &Exercise) -> Program {
        let readable = exercise.readable.iter().chain(&self.options.readable);
        let readable = readable
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let program = Program {
            key: target.key(),
            target,
            readable,
            toolchain: OnceLock::new(),
            built: OnceLock::new(),
        };
        let prebuilt = self
            .options
            .prebuilt
            .as_ref()
            .filter(|_| program.target.stands_alone());
        let files = prebuilt.and_then(|folder| Store::Disk(folder.join(&program.key)).files().ok());
        if let Some(files) = files.filter(|files| !files.is_empty()) {
            let _ = program.toolchain.set(Ok(Arc::default()));
            let _ = program.built.set(Ok(Ok(Arc::new(Bundle::new(files)))));
        }
        program
    }

    /// A judge or generator of the pack, by its path in `reference/`.
    pub(super) fn tool(&self, exercise: &Exercise, path: &str) -> Result<Arc<Program>> {
        let source = pack_source(exercise, path)?;
        Ok(self.tools.get(source.digest(), || {
            Arc::new(self.program(Target::tool(&source, &exercise.programs), exercise))
        }))
    }

    fn execute(&self, job: &Job, bundle: &Bundle) -> Result<Observation> {
        self.sandbox
            .run(rayon::current_thread_index().unwrap_or(0), job, bundle)
    }

    /// Runs a job that fills libraries' caches, once for each state of the installed packages.
    fn library_caches(
        &self,
        job: &Job,
        target: &Target,
        toolchain: &Toolchain,
    ) -> Result<Arc<Files>> {
        let key = Digest::default().data(job).text(&toolchain.identity);
        let key = key.text(toolchain.packages_identity());
        self.library_caches.get(key.clone(), || {
            let key = key.hex();
            if let Some(files) = self.cache.get(&key) {
                return Ok(Arc::new(files));
            }
            let seen = self.execute(job, &target.runtime_files())?;
            if seen.ending != Ending::Exited(0) {
                // The library is missing or broken, which the program's own run will tell.
                return Ok(Arc::default());
            }
            self.cache.put(&key, &seen.files);
            Ok(Arc::new(seen.files))
        })
    }

    /// Fails if even a program that does nothing cannot be built and run here, within these limits.
    pub(super) fn check_health(&self, language: &Arc<Language>, exercise: &Exercise) -> Result<()> {
        let Some(text) = &language.empty_program else {
            return Ok(());
        };
        self.health.get(
            Digest::default().data(&(&**language, exercise.limits, &exercise.readable)),
            || {
                let source = Source::single(language, "empty_program", text);
                let program = self.program(Target::program(&source), exercise);
                let cause = match program.run_plain(
                    self,
                    &Shelf::open(&self.cache, None),
                    Input::default(),
                    exercise.limits,
                )? {
                    Ok(seen) if seen.ending == Ending::Exited(0) => return Ok(()),
                    Ok(seen) => format!("{} {}", seen.ending, seen.stderr.text()),
                    Err(message) => message.text().into(),
                };
                let cause = format!(
                    "even an empty program fails: {}",
                    text::shorten(cause.trim(), 400)
                );
                Err(Error::Fault(Problem::BrokenTool {
                    language: language.name.clone(),
                    cause,
                }))
            },
        )
    }
}

/// The exercises of a pack share its programs, which are so indexed and parsed once for all.
fn finder_of(programs: &Arc<Files>) -> Arc<Finder> {
    static LATEST: Mutex<Option<(Arc<Files>, Arc<Finder>)>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.take_if(|(known, _)| !Arc::ptr_eq(known, programs));
    let new = || {
        (
            programs.clone(),
            Arc::new(Finder::new(Submission::of((**programs).clone()))),
        )
    };
    latest.get_or_insert_with(new).1.clone()
}

pub fn pack_source(exercise: &Exercise, path: &str) -> Result<Source> {
    pack_source_in(exercise, path, &exercise.languages)
}

pub fn pack_source_in(
    exercise: &Exercise,
    path: &str,
    languages: &[Arc<Language>],
) -> Result<Source> {
    let source = finder_of(&exercise.programs).program(path, languages);
    // Ctrl-C cuts parsing short, and the program may then lack files.
    if interrupted() {
        return Err(Error::Interrupted);
    }
    source.map_err(|unfit| {
        let mistake = Mistake::new(format!(
            "reference/{path} is not a program that can be built"
        ));
        mistake.showing(unfit.problem.into()).into()
    })
}

impl Program {
    pub fn key(&self) -> &str {
        &self.key
    }

    fn toolchain(&self, engine: &Engine) -> Result<&Toolchain> {
        let found = self
            .toolchain
            .get_or_init(|| engine.toolchain(&self.target.source.language));
        found
            .as_deref()
            .map_err(|problem| Error::Fault(problem.clone()))
    }

    pub fn built(&self, engine: &Engine) -> Result<Built> {
        self.built.get_or_init(|| self.build(engine)).clone()
    }

    fn build(&self, engine: &Engine) -> Result<Built> {
        if !self.target.is_compiled() {
            return Ok(Ok(self.target.runtime_files()));
        }
        let toolchain = self.toolchain(engine)?;
        let job = crate::language::build_job(&self.target, toolchain, &self.readable);
        let key = Digest::default()
            .data(&job)
            .text(&toolchain.identity)
            .text(engine.level)
            .hex();
        if let Some(files) = engine.cache.get(&key).filter(|_| self.readable.is_empty()) {
            return Ok(Ok(Arc::new(Bundle::new(files))));
        }
        let seen = engine.execute(&job, &self.target.runtime_files())?;
        match seen.ending {
            Ending::Exited(0) => {
                engine.cache.put(&key, &seen.files);
                Ok(Ok(Arc::new(Bundle::new(seen.files))))
            }
            Ending::Cpu | Ending::Wall => Err(Error::machine("the compiler ran out of time")),
            Ending::Signalled(signal) => Err(Error::machine(format!(
                "the compiler was ended by signal {signal}"
            ))),
            ending => {
                let mut message = format!("{}{}", seen.stderr.text(), seen.stdout.text());
                if message.is_empty() {
                    message = ending.to_string();
                }
                if let Some(problem) = machine::fault_behind_build(&message) {
                    return Err(Error::Fault(problem));
                }
                // The names of the compiler's temporary files change from run to run.
                let temporary = text::pattern(r"\b(cc[A-Za-z0-9]{6}\.o|rustc[A-Za-z0-9]{6}/)");
                Ok(Err(head(
                    temporary
                        .map_or(message.as_str().into(), |names| {
                            names.replace_all(&message, "…")
                        })
                        .as_bytes(),
                )))
            }
        }
    }

    /// What the run did, or the compiler's message. A remembered run needs no build.
    pub fn run(
        &self,
        engine: &Engine,
        shelf: &Shelf,
        task: &Task,
    ) -> Result<Result<Observation, Blob>> {
        let toolchain = self.toolchain(engine)?;
        let job = crate::language::run_job(&self.target, toolchain, task, &self.readable);
        let key = || self.run_key(&job, toolchain, task);
        let seen = shelf.get_or(key, || self.run_afresh(engine, &job, toolchain));
        match seen {
            Ok(seen) => Ok(Ok(seen)),
            Err(NoRun::DidNotCompile(message)) => Ok(Err(message)),
            Err(NoRun::Error(error)) => Err(error),
        }
    }

    fn run_key(&self, job: &Job, toolchain: &Toolchain, task: &Task) -> u128 {
        let mut key = Digest::default()
            .text(&self.key)
            .text(&toolchain.identity)
            .data(job);
        if self.target.may_use_packages(toolchain, task) {
            key = key.text(toolchain.packages_identity());
        }
        key.short()
    }

    fn run_afresh(
        &self,
        engine: &Engine,
        job: &Job,
        toolchain: &Toolchain,
    ) -> Result<Observation, NoRun> {
        let bundle = self.built(engine)?.map_err(NoRun::DidNotCompile)?;
        let Some(warm_up) = crate::language::warm_up_job(&self.target, toolchain) else {
            return Ok(engine.execute(job, &bundle)?);
        };
        let mut job = job.clone();
        add_library_caches(
            &mut job,
            &*engine.library_caches(&warm_up, &self.target, toolchain)?,
        );
        Ok(engine.execute(&job, &bundle)?)
    }

    /// Runs it on an input that is no case of the exercise.
    pub fn run_plain(
        &self,
        engine: &Engine,
        shelf: &Shelf,
        input: Input,
        limits: Limits,
    ) -> Result<Result<Observation, Blob>> {
        let case = Case::bare(input);
        self.run(
            engine,
            shelf,
            &Task {
                warm: engine.options.warm,
                ..Task::plain(&case, limits)
            },
        )
    }

    /// The output of a judge or generator, or why there is none.
    pub fn ask(
        &self,
        engine: &Engine,
        shelf: &Shelf,
        input: Input,
    ) -> Result<Result<Blob, String>> {
        Ok(match self.run_plain(engine, shelf, input, Limits::TOOL)? {
            Ok(seen) if seen.ending == Ending::Exited(0) => Ok(seen.stdout),
            Ok(seen) => Err(format!("{}\n{}", seen.ending, seen.stderr.text())),
            Err(message) => Err(format!("it does not compile\n{}", message.text())),
        })
    }
}
