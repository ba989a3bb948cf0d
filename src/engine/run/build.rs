//! Compiles a program, unless the cache or the pack already has its build.

use super::{machine, runner::Runner};
use crate::language::{Build, Builder, Target, Toolchain, build_job};
use crate::model::{Digest, Ending, Error, Observation, Result, text};
use crate::pack::Store;
use crate::sandbox::Job;
use std::path::PathBuf;

/// The temporary files of gcc and rustc, whose names change from one build to the next.
const TEMPORARY_NAME: &str = r"\b(cc[A-Za-z0-9]{6}\.o|rustc[A-Za-z0-9]{6}/)";

/// Reads the build that `package` put into the pack under this key, if there is one.
pub fn prebuilt(runner: &Runner, key: &str) -> Option<Build> {
    let folder = runner.settings.prebuilt.as_ref()?.join(key);
    let files = Store::Disk(folder).files().ok()?;
    (!files.is_empty()).then(|| Build::of(files))
}

/// One toolchain, as one program may use it.
pub struct Compiler<'a> {
    pub runner: &'a Runner,
    pub toolchain: &'a Toolchain,
    /// The further paths that the compiler may read.
    pub readable: &'a [PathBuf],
}

impl Compiler<'_> {
    /// Runs a build, in a quicker way if there is one. Only its success is believed: it is always
    /// the plain job that refuses a source.
    fn execute(&self, target: &Target, job: &Job) -> Result<Observation> {
        let bundle = target.runtime_files();
        if let Some(quicker_job) = self.quicker(target, job)
            && let Ok(seen) = self.runner.execute(&quicker_job, &bundle)
            && seen.succeeded()
        {
            return Ok(seen);
        }
        self.runner.execute(job, &bundle)
    }

    fn quicker(&self, target: &Target, job: &Job) -> Option<Job> {
        if !self.runner.settings.warm {
            return None;
        }
        match target.slow_header(job) {
            Some(header) => self.runner.headers.speed_up(job, &header),
            None => target.in_resident_compiler(job),
        }
    }
}

impl Builder for Compiler<'_> {
    fn compile(&self, target: &Target) -> Result<Build> {
        let runner = self.runner;
        let job = build_job(target, self.toolchain, self.readable);
        let key = Digest::default()
            .data(&job)
            .text(&self.toolchain.identity)
            .text(runner.level)
            .hex();
        // The key does not cover the files under a readable path, so a cached build may be out of
        // date.
        if self.readable.is_empty()
            && let Some(files) = runner.cache.get(&key)
        {
            return Ok(Build::of(files));
        }
        let seen = self.execute(target, &job)?;
        match seen.ending {
            Ending::Exited(0) => {
                runner.cache.put(&key, &seen.files);
                Ok(Build::of(seen.files))
            }
            Ending::Cpu | Ending::Wall => Err(Error::machine("the compiler ran out of time")),
            Ending::Signalled(signal) => Err(Error::machine(format!(
                "the compiler was ended by signal {signal}"
            ))),
            _ => refusal(&seen),
        }
    }

    fn compile_shared(&self, target: &Target) -> Result<Build> {
        let key = Digest::default()
            .text(target.key())
            .text(&self.toolchain.identity);
        self.runner.shared_builds.get(key, || self.compile(target))
    }
}

/// Turns a failed build into `Build::Refused`, or into an error if the machine may be to blame.
fn refusal(seen: &Observation) -> Result<Build> {
    let mut message = format!("{}{}", seen.stderr.text(), seen.stdout.text());
    if message.is_empty() {
        message = seen.ending.to_string();
    }
    if let Some(problem) = machine::fault_behind_build(&message) {
        return Err(Error::Fault(problem));
    }
    // The same source has to give the same report.
    if let Some(temporary) = text::pattern(TEMPORARY_NAME) {
        message = temporary.replace_all(&message, "…").into_owned();
    }
    Ok(Build::Refused(message.into()))
}
