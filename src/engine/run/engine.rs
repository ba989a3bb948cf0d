//! Hands out programs that are ready to run, and keeps those that all students share.

use super::{
    built_in::BuiltInJudge,
    memo::Memo,
    program::{Program, Ran},
    runner::Runner,
    settings::{Progress, Settings},
    shelf::Shelf,
    sources::pack_source,
};
use crate::language::{FrameworkState, Target, Toolchain, Vocabulary, frameworks};
use crate::model::{
    Digest, Error, Exercise, Input, Language, Problem, Result, Source, lowercase_extension, text,
};
use crate::sandbox::Sandbox;
use std::sync::Arc;

pub struct Engine {
    runner: Arc<Runner>,
    /// Judges and generators, which are built once for everyone.
    tools: Memo<Arc<Program>>,
    vocabularies: Memo<Arc<Vocabulary>>,
    /// Whether a program that does nothing works, for each language and set of limits.
    health: Memo<Result<()>>,
}

impl Engine {
    pub fn new(settings: Settings) -> Result<Engine> {
        Ok(Engine {
            runner: Arc::new(Runner::new(settings)?),
            tools: Memo::default(),
            vocabularies: Memo::default(),
            health: Memo::default(),
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.runner.settings
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.runner.sandbox
    }

    /// Returns the name of the sandbox's level of confinement.
    pub fn level(&self) -> &'static str {
        self.runner.level
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, Problem> {
        self.runner.toolchain(language)
    }

    /// Looks for the language's test frameworks. There are none without its toolchain.
    pub fn frameworks(&self, language: &Language) -> Vec<FrameworkState> {
        let toolchain = self.toolchain(language);
        toolchain
            .map(|it| frameworks(language, &it))
            .unwrap_or_default()
    }

    /// Moves the progress bar.
    pub fn advance(&self, progress: Progress) {
        (self.settings().progress)(progress);
    }

    /// Makes a program of the target, without building it yet. The program may read the paths that
    /// the exercise lists as readable.
    pub fn program(&self, target: Target, exercise: &Exercise) -> Program {
        Program::new(self.runner.clone(), target, &exercise.readable)
    }

    /// Returns the judge or generator at `path` in `reference/`, which all callers share.
    pub fn tool(&self, exercise: &Exercise, path: &str) -> Result<Arc<Program>> {
        let source = pack_source(exercise, path)?;
        // Exercises may share a judge, and yet open different paths to it.
        let key = source.digest().data(&exercise.readable);
        Ok(self.tools.get(key, || {
            let target = Target::tool(&source, &exercise.programs);
            let mut tool = self.program(target, exercise);
            tool.built_in = BuiltInJudge::like(&source, &exercise.programs);
            Arc::new(tool)
        }))
    }

    pub fn vocabulary(&self, exercise: &Exercise) -> Arc<Vocabulary> {
        let key = Digest::default()
            .text(&exercise.id)
            .text(&exercise.fingerprint);
        self.vocabularies
            .get(key, || Arc::new(Vocabulary::of(exercise)))
    }

    /// Opens the shelf of runs that the cache holds under this key.
    pub fn shelf(&self, key: Digest) -> Shelf<'_> {
        Shelf::open(&self.runner.cache, key)
    }

    /// Fails if even a program that does nothing cannot be built and run here, within the
    /// exercise's limits. A student's failure then says nothing about the student.
    pub fn check_health(&self, language: &Arc<Language>, exercise: &Exercise) -> Result<()> {
        let Some(text) = &language.empty_program else {
            return Ok(());
        };
        let key = Digest::default()
            .data(language)
            .data(&exercise.limits)
            .data(&exercise.readable);
        self.health.get(key, || {
            let mut source = Source::single(language, "empty_program", text);
            source.language = Arc::new(without_further_sources(language));
            self.run_empty_program(&source, exercise)
        })
    }

    fn run_empty_program(&self, source: &Source, exercise: &Exercise) -> Result<()> {
        let program = self.program(Target::program(source), exercise);
        let cause = match program.run_plain(&Shelf::none(), Input::default(), exercise.limits)? {
            Ran::Finished(seen) if seen.succeeded() => return Ok(()),
            Ran::Finished(seen) => format!("{} {}", seen.ending, seen.stderr.text()),

            Ran::DidNotCompile(message) => message.text().into(),
        };
        let cause = text::shorten(cause.trim(), 400);
        Err(Error::Fault(Problem::BrokenTool {
            language: source.language.name.clone(),
            cause: format!("even an empty program fails: {cause}"),
        }))
    }
}

/// Returns the language without any source, header or object file that the pack's commands bring in.
/// That is the teacher's code, which needs a student's, and so says nothing of the toolchain.
fn without_further_sources(language: &Language) -> Language {
    let mut plain = language.clone();
    for words in [&mut plain.flags, &mut plain.build] {
        while let Some(index) = words.iter().position(|word| word == "-include") {
            words.drain(index..words.len().min(index + 2));
        }
        words.retain(|word| !is_a_further_source(word, language));
    }
    plain
}

fn is_a_further_source(word: &str, language: &Language) -> bool {
    let ending = lowercase_extension(word);
    let is_a_path = !word.starts_with('-') && !word.contains('{');
    is_a_path
        && !language.build.is_empty()
        && (language.extensions.contains(&ending) || ending == "o")
}
