//! One program, which is built on first need and then run any number of times.
//!
//! A run that is already on the shelf needs no build, so a regrade may compile nothing at all.

use super::{
    build::{Compiler, prebuilt},
    built_in::BuiltInJudge,
    memo::Memo,
    runner::Runner,
    shelf::Shelf,
};
use crate::compare::head;
use crate::language::{
    Build, Leak, Preparation, Target, Task, Toolchain, Warnings, add_library_caches, inspector_of,
    run_job, warm_up_job,
};
use crate::model::{
    Blob, Case, Digest, Error, Input, Kind, Limits, Observation, Problem, Result, TranscriptCase,
};
use crate::sandbox::{Bundle, Job};
use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

pub struct Program {
    pub target: Target,
    /// Identifies the program's build, and is the same on every machine.
    pub key: String,
    /// The same judge within this binary, if it is one of the bundled ones.
    pub(super) built_in: Option<BuiltInJudge>,
    runner: Arc<Runner>,
    /// The paths that the program may read, beyond its toolchain.
    readable: Vec<PathBuf>,
    toolchain: OnceLock<Result<Arc<Toolchain>, Problem>>,
    build: OnceLock<Result<Build>>,
    /// The build as a shared runtime needs it, if its runs can share one.
    shared_build: OnceLock<Option<Bundle>>,
    prepared_files: Memo<Option<Blob>>,
}

/// What came of running a program.
pub enum Ran {
    /// The program was started, and has ended, well or not.
    Finished(Observation),
    /// The compiler refused the program, with this message.
    DidNotCompile(Blob),
}

/// What came of asking a judge or generator.
pub enum ToolReply {
    /// The tool ended well, having printed this.
    Printed(Blob),
    /// The tool did not compile or did not end well. The text tells its author why.
    Broke(String),
}

impl Program {
    pub(super) fn new(runner: Arc<Runner>, target: Target, readable: &[PathBuf]) -> Program {
        let readable = readable
            .iter()
            .chain(&runner.settings.readable)
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let mut program = Program {
            key: target.key(),
            target,
            built_in: None,
            runner,
            readable,
            toolchain: OnceLock::new(),
            build: OnceLock::new(),
            shared_build: OnceLock::new(),
            prepared_files: Memo::default(),
        };
        // With a build that came with the pack, this machine needs no toolchain for it.
        if program.target.runs_without_toolchain()
            && let Some(build) = prebuilt(&program.runner, &program.key)
        {
            program.toolchain = OnceLock::from(Ok(Arc::default()));
            program.build = OnceLock::from(Ok(build));
        }
        program
    }

    pub fn is_built_in(&self) -> bool {
        self.built_in.is_some()
    }

    fn toolchain(&self) -> Result<&Toolchain> {
        let language = &self.target.source.language;
        match self
            .toolchain
            .get_or_init(|| self.runner.toolchain(language))
        {
            Ok(toolchain) => Ok(toolchain),
            Err(problem) => Err(Error::Fault(problem.clone())),
        }
    }

    /// Builds the program on the first call, and returns the same result afterwards.
    pub fn build(&self) -> Result<Build> {
        self.build.get_or_init(|| self.build_now()).clone()
    }

    fn build_now(&self) -> Result<Build> {
        if !self.target.is_compiled() {
            return Ok(Build::Ready(self.target.runtime_files()));
        }
        Ok(match self.target.build_with(&self.compiler()?)? {
            Build::Refused(message) => Build::Refused(head(&message)),
            ready => ready,
        })
    }

    fn compiler(&self) -> Result<Compiler<'_>> {
        Ok(Compiler {
            runner: &self.runner,
            toolchain: self.toolchain()?,
            readable: &self.readable,
        })
    }

    /// Lists what a run of this program left, where it was built to count that.
    pub fn leaks_in(&self, seen: &Observation) -> Result<Vec<Leak>> {
        match self.build()? {
            Build::Ready(built) => self.target.leaks_in(seen, &built.files, &self.compiler()?),
            Build::Refused(_) => Err(Error::machine("the program no longer compiles")),
        }
    }

    /// Has the compiler look for bugs in the source.
    pub fn warnings(&self) -> Result<Warnings> {
        match inspector_of(&self.target.source.language) {
            Some(inspector) => inspector.warnings(&self.target, &self.compiler()?),
            None => Ok(Warnings::default()),
        }
    }

    /// Takes the task's run from the shelf, or else runs the program and puts the run there.
    pub fn run(&self, shelf: &Shelf, task: &Task) -> Result<Ran> {
        let toolchain = self.toolchain()?;
        let job = run_job(&self.target, toolchain, task, &self.readable);
        if !shelf.remembers() {
            return self.run_afresh(job, toolchain, task);
        }
        let key = self.run_key(&job, toolchain, task);
        if let Some(seen) = shelf.get(key) {
            return Ok(Ran::Finished(seen));
        }
        let ran = self.run_afresh(job, toolchain, task)?;
        if let Ran::Finished(seen) = &ran {
            shelf.put(key, seen);
        }
        Ok(ran)
    }

    /// Makes the task's run in a process that the program's other runs share. `None` if it cannot
    /// be made so. Such a run may fail where one in its own process would not.
    pub fn run_shared(&self, shelf: &Shelf, task: &Task) -> Result<Option<Observation>> {
        let toolchain = self.toolchain()?;
        let plain_job = run_job(&self.target, toolchain, task, &self.readable);
        let Some(job) = self.target.in_shared_runtime(&plain_job) else {
            return Ok(None);
        };
        let key = self.run_key(&job, toolchain, task);
        if let Some(seen) = shelf.get(key) {
            return Ok(Some(seen));
        }
        let Some(bundle) = self.shared_build.get_or_init(|| self.build_for_sharing()) else {
            return Ok(None);
        };
        let seen = self.runner.execute(&job, bundle)?;
        shelf.put(key, &seen);
        Ok(Some(seen))
    }

    fn build_for_sharing(&self) -> Option<Bundle> {
        let Ok(Build::Ready(built)) = self.build() else {
            return None;
        };
        self.target
            .for_shared_runtime(&built.files, &self.compiler().ok()?)
    }

    /// Digests all that can change what a run does, as its key on the shelf.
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

    fn run_afresh(&self, mut job: Job, toolchain: &Toolchain, task: &Task) -> Result<Ran> {
        let bundle = match self.build()? {
            Build::Ready(bundle) => bundle,
            Build::Refused(message) => return Ok(Ran::DidNotCompile(message)),
        };
        if let Some(warm_up) = warm_up_job(&self.target, toolchain) {
            let runtime_files = self.target.runtime_files();
            let caches = self
                .runner
                .library_caches(&warm_up, &runtime_files, toolchain)?;
            add_library_caches(&mut job, &caches);
        }
        if let Some(preparation) = self.target.preparation(&job, toolchain, task)
            && let Some(file) = self.prepared_file(preparation, &bundle)
        {
            job.request = [&job.request[..], &file[..]].concat().into();
        }
        let seen = self.runner.execute(&job, &bundle)?;
        Ok(Ran::Finished(seen))
    }

    fn prepared_file(&self, preparation: Preparation, bundle: &Bundle) -> Option<Blob> {
        let Preparation { key, job } = preparation;
        self.prepared_files
            .get(key, || self.file_written_by(&job, bundle))
    }

    /// `None` if the job has anything to say: each run should then get to say that itself.
    fn file_written_by(&self, job: &Job, bundle: &Bundle) -> Option<Blob> {
        let seen = self.runner.execute(job, bundle).ok()?;
        let went_quietly = seen.succeeded() && seen.stderr.is_empty();
        seen.files.into_values().next().filter(|_| went_quietly)
    }

    /// Runs the program on an input that is no case of the exercise.
    pub(super) fn run_plain(&self, shelf: &Shelf, input: Input, limits: Limits) -> Result<Ran> {
        self.run_case(shelf, &Case::bare(input), limits)
    }

    /// Runs the program within the limits for tools, and collects the files that it may write.
    pub fn run_as_tool(&self, shelf: &Shelf, input: Input, files: &[&str]) -> Result<Ran> {
        let mut kind = TranscriptCase::default();
        kind.comparison.output_files = files.iter().map(|name| name.to_string()).collect();
        let mut case = Case::bare(input);
        Arc::make_mut(&mut case.recipe).kind = Kind::Transcript(kind);
        self.run_case(shelf, &case, Limits::TOOL)
    }

    fn run_case(&self, shelf: &Shelf, case: &Case, limits: Limits) -> Result<Ran> {
        let mut task = Task::plain(case, limits);
        task.warm = self.runner.settings.warm;
        self.run(shelf, &task)
    }

    /// Runs the program as a judge or generator, within the limits for tools.
    pub fn ask(&self, shelf: &Shelf, input: Input) -> Result<ToolReply> {
        if let Some(judge) = self.built_in {
            return Ok(match judge.reply_to(&input.stdin.text()) {
                Some(reply) => ToolReply::Printed(reply.into()),
                None => ToolReply::Broke("it crashed".into()),
            });
        }
        let cause = match self.run_plain(shelf, input, Limits::TOOL)? {
            Ran::Finished(seen) if seen.succeeded() => return Ok(ToolReply::Printed(seen.stdout)),
            Ran::Finished(seen) => format!("{}\n{}", seen.ending, seen.stderr.text()),
            Ran::DidNotCompile(message) => format!("it does not compile\n{}", message.text()),
        };
        Ok(ToolReply::Broke(cause))
    }
}
