//! A student's program, built and run on one exercise's cases.

use super::{Engine, cache::Shelf, machine, program::Program};
use crate::compare::{self, Failed, Run};
use crate::language::{Target, Task};
use crate::model::{
    Blob, Case, Ending, Error, Exercise, Failure, Input, Note, Observation, Problem, Recipe,
    Result, Source, Verdict,
};
use crate::sandbox::shortages;
use crate::syntax::Outline;
use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// A program that is being graded on one exercise.
pub struct Candidate<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub source: Source,
    pub shelf: Shelf<'a>,
    remembers: bool,
    /// Whether its top-level code may take as long as the limits allow.
    is_patient: bool,
    program: Program,
    /// A build of its own, so that a missing function does not cost the program's cases.
    answerer: OnceLock<Option<Program>>,
    syntax_error: OnceLock<Result<Option<Failed>>>,
    /// Whether any run had its top-level code cut short.
    was_hurried: AtomicBool,
    patient: OnceLock<Box<Candidate<'a>>>,
    /// The program without a last `input()` that only holds its window open, once a case needs it.
    unpaused: OnceLock<Option<Box<Candidate<'a>>>>,
}

impl Engine {
    /// With `remember`, its runs go through the cache.
    pub(super) fn candidate<'a>(
        &'a self,
        exercise: &'a Exercise,
        source: &Source,
        remember: bool,
    ) -> Candidate<'a> {
        // What lies under an opened path can change unseen.
        let remember = remember && exercise.readable.is_empty() && self.options.readable.is_empty();
        Candidate::new(self, exercise, source.clone(), remember, false)
    }
}

impl<'a> Candidate<'a> {
    fn new(
        engine: &'a Engine,
        exercise: &'a Exercise,
        source: Source,
        remembers: bool,
        is_patient: bool,
    ) -> Self {
        let key = remembers.then(|| {
            let machine = format!("{} {:?}", engine.level, shortages(&exercise.limits));
            source
                .digest()
                .text(&exercise.id)
                .text(machine)
                .text(is_patient)
        });
        Candidate {
            engine,
            exercise,
            shelf: Shelf::open(&engine.cache, key),
            program: engine.program(Target::program(&source), exercise),
            source,
            remembers,
            is_patient,
            answerer: OnceLock::new(),
            syntax_error: OnceLock::new(),
            was_hurried: AtomicBool::new(false),
            patient: OnceLock::new(),
            unpaused: OnceLock::new(),
        }
    }

    fn variant(&self, source: Source, is_patient: bool) -> Box<Self> {
        Box::new(Candidate::new(
            self.engine,
            self.exercise,
            source,
            self.remembers,
            is_patient,
        ))
    }

    /// The program without its last `input()`, if that only holds the window open.
    pub(super) fn unpaused(&self) -> Option<&Self> {
        let unpaused = self.unpaused.get_or_init(|| {
            let source = self.program.target.without_final_pause()?;
            Some(self.variant(source, false))
        });
        unpaused.as_deref()
    }

    /// The program with time for all of its top-level code, if that was ever cut short.
    pub(super) fn patient(&self) -> Option<&Self> {
        if !self.was_hurried.load(Relaxed) {
            return None;
        }
        Some(
            self.patient
                .get_or_init(|| self.variant(self.source.clone(), true)),
        )
    }

    pub(super) fn outline(&self) -> &Outline {
        self.program.target.outline()
    }

    /// What was forgiven in the cases evaluated so far.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self
            .exercise
            .recipes()
            .any(|recipe| self.has_no_exit_code(recipe))
        {
            notes.push(Note::VoidMain);
        }
        if self.unpaused.get().is_some_and(Option::is_some) {
            notes.push(Note::FinalPause);
        }
        notes
    }

    fn has_no_exit_code(&self, recipe: &Recipe) -> bool {
        let runs_main = recipe.script.calls.is_empty();
        runs_main && recipe.kind.conduct().exit_code.is_none() && self.outline().has_void_main
    }

    /// The build that runs cases with calls, or those without.
    pub fn program_for(&self, has_calls: bool) -> Option<&Program> {
        if !has_calls {
            return Some(&self.program);
        }
        let build = || {
            let target = Target::answering_calls(&self.source, self.exercise)?;
            Some(self.engine.program(target, self.exercise))
        };
        self.answerer.get_or_init(build).as_ref()
    }

    pub(super) fn task<'t>(
        &'t self,
        case: &'t Case,
        run: usize,
        stand_ins: &'t [Blob],
    ) -> Task<'t> {
        let exercise = self.exercise;
        let supplied = format!("supplied.{}", self.source.language.extensions[0]);
        Task {
            run,
            free_sleep: exercise.free_sleep,
            call_main: exercise.call_main && case.input.calls.is_empty(),
            supplied: exercise.support.get(&supplied),
            stand_ins,
            warm: self.engine.options.warm,
            patient: self.is_patient,
            ..Task::plain(case, exercise.limits)
        }
    }

    pub fn observe(
        &self,
        case: &Case,
        run: usize,
        stand_ins: &[Blob],
    ) -> Result<Result<Observation, Failed>> {
        self.observe_task(&self.task(case, run, stand_ins))
    }

    pub(super) fn observe_task(&self, task: &Task) -> Result<Result<Observation, Failed>> {
        let language = &self.source.language;
        let Some(program) = self.program_for(!task.case.input.calls.is_empty()) else {
            let problem = Problem::CannotCall {
                language: language.name.clone(),
            };
            return Ok(Err(Failed::new(Verdict::Skipped, problem)));
        };
        let mut seen = match program.run(self.engine, &self.shelf, task)? {
            Ok(seen) => seen,
            Err(message) => {
                let mut fail = Failed::new(Verdict::CompileError, Problem::DoesNotCompile);
                fail.failure.message = message;
                return Ok(Err(fail));
            }
        };
        if compare::was_cut_short(&seen) {
            self.was_hurried.store(true, Relaxed);
        }
        if matches!(seen.ending, Ending::Exited(1..))
            && self.has_no_exit_code(&task.case.recipe)
            && !compare::has_uncaught_error(&seen, language)
        {
            seen.ending = Ending::Exited(0);
        }
        Ok(Ok(seen))
    }

    /// One run that ended properly, or how it did not.
    pub fn run(&self, case: &Case, run: usize, stand_ins: &[Blob]) -> Result<Result<Run, Failed>> {
        let language = &self.source.language;
        let fail = match self
            .observe(case, run, stand_ins)?
            .map(|seen| compare::read(case, &seen, &self.exercise.limits, language))
        {
            Ok(Ok(run)) => return Ok(Ok(run)),
            Ok(Err(fail)) if fail.verdict == Verdict::CompileError => {
                self.syntax_error()?.unwrap_or_else(|| {
                    let problem = Problem::Raised {
                        exception: "SyntaxError".into(),
                    };
                    Failed {
                        verdict: Verdict::Crash,
                        actual: None,
                        failure: Box::new(Failure {
                            problem,
                            ..*fail.failure
                        }),
                    }
                })
            }
            Ok(Err(fail)) if fail.verdict == Verdict::NotGraded => self.adapter_fault(case)?,
            Ok(Err(fail)) | Err(fail) => fail,
        };
        if fail.verdict != Verdict::Skipped {
            let health = self.engine.check_health(language, self.exercise);
            health.inspect_err(|_| self.shelf.spoil())?;
        }
        self.rule_out_the_machine(&fail)?;
        Ok(Err(fail))
    }

    pub(super) fn rule_out_the_machine(&self, fail: &Failed) -> Result<()> {
        match machine::fault_behind(fail, self.outline(), &self.exercise.limits) {
            Some(problem) => {
                self.shelf.spoil();
                Err(Error::Fault(problem))
            }
            None => Ok(()),
        }
    }

    /// A program can forge an adapter's report of its own failure, to escape a zero or to show a
    /// hidden case. So the failure is believed only if it comes again without the student's code.
    fn adapter_fault(&self, case: &Case) -> Result<Failed> {
        let blank = Source::single(&self.source.language, "submission", "");
        let seen = self
            .engine
            .candidate(self.exercise, &blank, false)
            .observe(case, 0, &[])?;
        let again = seen
            .and_then(|seen| compare::read(case, &seen, &self.exercise.limits, &blank.language));
        let confirmed = again
            .err()
            .filter(|fail| fail.verdict == Verdict::NotGraded);
        Ok(confirmed.unwrap_or(Failed::new(Verdict::Crash, Problem::BrokenChannel)))
    }

    /// An interpreter finds syntax errors as it runs. The message that everyone may see is taken
    /// from a run without input, since a program could dress a hidden case up as one.
    fn syntax_error(&self) -> Result<Option<Failed>> {
        let find = || {
            let case = Case::bare(Input::default());
            let Ok(seen) = self.observe(&case, 0, &[])? else {
                return Ok(None);
            };
            Ok(
                compare::read(&case, &seen, &self.exercise.limits, &self.source.language)
                    .err()
                    .filter(|fail| fail.verdict == Verdict::CompileError),
            )
        };
        self.syntax_error.get_or_init(find).clone()
    }
}
