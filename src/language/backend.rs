//! What a language has to provide beyond its row of the table.
//!
//! Only `layout` is required. The defaults suit a language whose commands say it all, such as Rust.

use super::{
    build::{Build, Builder},
    header::Header,
    inspector::Inspector,
    leak::Leak,
    project::Layout,
    target::Target,
    task::Task,
    toolchain::Toolchain,
};
use crate::model::{Digest, Files, Language, Note, Observation, Problem, Result, Source};
use crate::sandbox::{Bundle, Job};
use crate::syntax::Outline;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// What a language can do beyond running a whole program. The default is none of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities {
    /// It answers calls with no driver from the exercise.
    pub answers_calls: bool,
    /// Its calls may use methods, exceptions, dicts and sets, and return lists.
    pub has_objects: bool,
    /// The values written as a call, such as `date(2026, 3, 1)`, that it can give, by their names.
    /// A language that runs any statement gives them all, and lists none.
    pub built_values: &'static [&'static str],
    /// Its calls may be any Python, and not only the forms that every language has.
    pub runs_any_statement: bool,
    /// It can run a case's `code` in place of the program's `main`.
    pub runs_code: bool,
    /// It can run the tests of a suite, by their own framework.
    pub runs_suites: bool,
    /// It reports the program's calls to its own functions, for `watch` and `must_call`.
    pub watches_calls: bool,
    /// It can put a right version of a function in place of the student's.
    pub takes_stand_ins: bool,
    /// It can tell how much had been printed when each line of input was read.
    pub records_reads: bool,
    /// Its programs free their own memory, and it can count what they do not.
    pub counts_leaks: bool,
    /// Its programs can read memory that they never set, and so print garbage.
    pub has_unset_memory: bool,
    /// It gets its arguments and names its files in a code page, and not in UTF-8.
    pub uses_a_code_page: bool,
    /// Some of its programs can make many runs in one process, which is quicker.
    pub shares_a_runtime: bool,
    /// Each judged run sees another date, so a judge need not wait for the clock to move on.
    pub makes_up_the_date: bool,
}

/// All that is known of a run when its job is made: the program, its tools and the task.
pub struct Occasion<'a> {
    pub source: &'a Source,
    pub outline: &'a Outline,
    pub toolchain: &'a Toolchain,
    pub task: &'a Task<'a>,
}

/// A program that has been changed to do here what it does for its author.
pub struct Variant {
    pub source: Source,
    /// What tells the student of the change.
    pub note: Note,
}

/// A job that writes one file, which saves later runs some work if it follows their request.
pub struct Preparation {
    /// The same for all the runs of a program that can use that file.
    pub key: Digest,
    pub job: Job,
}

pub struct FrameworkState {
    pub name: &'static str,
    /// Its version or its place, or else what is missing.
    pub found: Result<String, Problem>,
}

pub trait Backend: Sync {
    fn capabilities(&self) -> Capabilities {
        Capabilities::default()
    }

    /// Returns the rules by which this language's files make up a program.
    fn layout(&self) -> &'static dyn Layout;

    /// Returns the tool to use in place of the table's, if any. `python` is the value of
    /// `--python`.
    fn chosen_tool(&self, _python: Option<&Path>) -> Option<PathBuf> {
        None
    }

    /// Lists the names that the tool may have on `PATH`, best first.
    fn tool_names(&self, language: &Language) -> Vec<PathBuf> {
        language.tools.iter().map(PathBuf::from).collect()
    }

    /// Learns where the tool is installed. The error says why it cannot be used.
    fn inspect(&self, tool: PathBuf, language: &Language) -> Result<Toolchain, String> {
        Toolchain::installed(tool, language)
    }

    /// Readies the source for its tools, and gives the name that `{class}` stands for, if any.
    fn prepare(&self, _source: &mut Source) -> Option<String> {
        None
    }

    /// Changes the commands of a target that is to answer calls or run a case's `code`.
    fn take_role(&self, _target: &mut Target) {}

    /// Builds a target of a compiled language, in as many steps as its role takes.
    fn build(&self, target: &Target, builder: &dyn Builder) -> Result<Build> {
        builder.compile(target)
    }

    /// Returns a header that this build, and others like it, would gain by having precompiled.
    fn slow_header(&self, _target: &Target, _job: &Job) -> Option<Header> {
        None
    }

    /// Returns the same build as a job for a compiler that stays running, if it can be one.
    fn in_resident_compiler(&self, _target: &Target, _job: &Job) -> Option<Job> {
        None
    }

    /// Returns the same run as a job for a runtime that the program's runs share, if it can be one.
    fn in_shared_runtime(&self, _target: &Target, _job: &Job) -> Option<Job> {
        None
    }

    /// Returns the files for such a job. `None` if one run of this build could affect the next.
    fn for_shared_runtime(
        &self,
        _target: &Target,
        _built: &Files,
        _builder: &dyn Builder,
    ) -> Option<Bundle> {
        None
    }

    /// Looks for each test framework that a suite in this language may need.
    fn frameworks(&self, _toolchain: &Toolchain) -> Vec<FrameworkState> {
        Vec::new()
    }

    /// Changes the commands of a target that is to count its leaks.
    fn ready_for_counting(&self, _target: &mut Target) {}

    /// Lists what one run of such a target left. `built` are the files of its build.
    fn leaks_in(
        &self,
        _seen: &Observation,
        _target: &Target,
        _built: &Files,
        _builder: &dyn Builder,
    ) -> Result<Vec<Leak>> {
        Ok(Vec::new())
    }

    /// Returns our own files that a job gets where it has no build to run, such as Python's hooks.
    fn runtime_files(&self) -> Arc<Bundle> {
        Arc::new(Bundle::new(Files::new()))
    }

    /// Whether nothing in the run reads more of its request than the arguments and the seed.
    fn needs_only_a_seed(&self, _occasion: &Occasion) -> bool {
        false
    }

    /// Makes the language's own changes to a run's job, after all else in it is set.
    fn adapt(&self, _job: &mut Job, _occasion: &Occasion) {}

    /// Returns what can be done once for this run and others like it, if anything.
    fn preparation(&self, _job: &Job, _occasion: &Occasion) -> Option<Preparation> {
        None
    }

    /// Whether the run may depend on a package that is installed in the toolchain.
    fn may_use_packages(&self, _occasion: &Occasion) -> bool {
        false
    }

    /// Returns a small program that fills the caches of the libraries that `source` uses, or `None`
    /// if they need none.
    fn cache_filler(&self, _source: &Source, _outline: &Outline) -> Option<Source> {
        None
    }

    /// Returns a variant of a program that works only at a terminal, or `None` for any other program.
    fn as_at_a_terminal(&self, _source: &Source) -> Option<Variant> {
        None
    }

    /// Returns what explains this language's failures, if anything does.
    fn inspector(&self) -> Option<&'static dyn Inspector> {
        None
    }
}
