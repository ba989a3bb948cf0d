//! One program on one case: runs it and gives the verdict.

use super::{Engine, cache::Shelf, machine, program::Program};
use crate::compare::{self, Fail, Run};
use crate::language::{Target, Task, is_python};
use crate::model::*;
use crate::sandbox::shortages;
use crate::syntax::Outline;
use rayon::prelude::*;
use std::sync::{
    Arc, OnceLock,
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
    syntax_error: OnceLock<Result<Option<Fail>>>,
    /// Whether any run had its top-level code cut short.
    was_hurried: AtomicBool,
    patient: OnceLock<Box<Candidate<'a>>>,
    /// The program without a last `input()` that only holds its window open, once a case needs it.
    unpaused: OnceLock<Option<Box<Candidate<'a>>>>,
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub failure: Option<Arc<Failure>>,
    pub signature: Option<u32>,
    pub note: Option<Note>,
}

impl Outcome {
    const PASS: Outcome =
        Outcome { verdict: Verdict::Pass, failure: None, signature: None, note: None };

    pub fn failed(fail: Fail) -> Outcome {
        Outcome { verdict: fail.verdict, failure: Some(fail.failure.into()), ..Outcome::PASS }
    }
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
            source.digest().text(&exercise.id).text(machine).text(is_patient)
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
        Box::new(Candidate::new(self.engine, self.exercise, source, self.remembers, is_patient))
    }

    fn outline(&self) -> &Outline {
        self.program.target.outline()
    }

    /// What was forgiven in the cases evaluated so far.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.exercise.recipes().any(|recipe| self.has_no_exit_code(recipe)) {
            notes.push(Note::VoidMain);
        }
        if self.unpaused.get().is_some_and(Option::is_some) {
            notes.push(Note::FinalPause);
        }
        notes
    }

    fn has_no_exit_code(&self, recipe: &Recipe) -> bool {
        let runs_main = recipe.script.calls.is_empty();
        runs_main && !recipe.rules.is_exit_code_set && self.outline().has_void_main
    }

    /// The build that runs cases with calls, or those without.
    pub fn program_for(&self, has_calls: bool) -> Option<&Program> {
        if !has_calls {
            return Some(&self.program);
        }
        let build = || {
            let target = Target::calls(&self.source, self.exercise)?;
            Some(self.engine.program(target, self.exercise))
        };
        self.answerer.get_or_init(build).as_ref()
    }

    fn task<'t>(&'t self, case: &'t Case, run: usize, stand_ins: &'t [Blob]) -> Task<'t> {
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
    ) -> Result<Result<Observation, Fail>> {
        self.observe_task(&self.task(case, run, stand_ins))
    }

    fn observe_task(&self, task: &Task) -> Result<Result<Observation, Fail>> {
        let language = &self.source.language;
        let Some(program) = self.program_for(!task.case.input.calls.is_empty()) else {
            let problem = Problem::CannotCall { language: language.name.clone() };
            return Ok(Err(Fail::new(Verdict::Skipped, problem)));
        };
        let mut seen = match program.run(self.engine, &self.shelf, task)? {
            Ok(seen) => seen,
            Err(message) => {
                let mut fail = Fail::new(Verdict::CompileError, Problem::DoesNotCompile);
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
    pub fn run(&self, case: &Case, run: usize, stand_ins: &[Blob]) -> Result<Result<Run, Fail>> {
        let language = &self.source.language;
        let fail = match self
            .observe(case, run, stand_ins)?
            .map(|seen| compare::read(case, &seen, &self.exercise.limits, language))
        {
            Ok(Ok(run)) => return Ok(Ok(run)),
            Ok(Err(fail)) if fail.verdict == Verdict::CompileError => {
                self.syntax_error()?.unwrap_or_else(|| {
                    let problem = Problem::Raised { exception: "SyntaxError".into() };
                    Fail {
                        verdict: Verdict::Crash,
                        failure: Box::new(Failure { problem, ..*fail.failure }),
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

    fn rule_out_the_machine(&self, fail: &Fail) -> Result<()> {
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
    fn adapter_fault(&self, case: &Case) -> Result<Fail> {
        let blank = Source::single(&self.source.language, "submission", "");
        let seen = self.engine.candidate(self.exercise, &blank, false).observe(case, 0, &[])?;
        let again = seen
            .and_then(|seen| compare::read(case, &seen, &self.exercise.limits, &blank.language));
        let confirmed = again.err().filter(|fail| fail.verdict == Verdict::NotGraded);
        Ok(confirmed.unwrap_or(Fail::new(Verdict::Crash, Problem::BrokenChannel)))
    }

    /// An interpreter finds syntax errors as it runs. The message that everyone may see is taken
    /// from a run without input, since a program could dress a hidden case up as one.
    fn syntax_error(&self) -> Result<Option<Fail>> {
        let find = || {
            let case = Case::bare(Input::default());
            let Ok(seen) = self.observe(&case, 0, &[])? else { return Ok(None) };
            Ok(compare::read(&case, &seen, &self.exercise.limits, &self.source.language)
                .err()
                .filter(|fail| fail.verdict == Verdict::CompileError))
        };
        self.syntax_error.get_or_init(find).clone()
    }

    /// A fault of the machine becomes `not-graded`; only an interruption or a pack's mistake is an error.
    pub fn evaluate(&self, case: &Case, stand_ins: &[Blob]) -> Result<Outcome> {
        let outcome = self.evaluate_as_it_is(case, stand_ins)?;
        if !matches!(
            outcome.verdict,
            Verdict::Wrong | Verdict::Presentation | Verdict::Crash | Verdict::Missing
        ) {
            return Ok(outcome);
        }
        if case.input.calls.is_empty() {
            let without_pause = || self.program.target.without_final_pause();
            let unpaused =
                self.unpaused.get_or_init(|| Some(self.variant(without_pause()?, false)));
            return match unpaused {
                Some(unpaused) => unpaused.evaluate_as_it_is(case, stand_ins),
                None => Ok(outcome),
            };
        }
        // What was cut short may have been no endless game, but a table that the functions need.
        if self.was_hurried.load(Relaxed) {
            let patient = self.patient.get_or_init(|| self.variant(self.source.clone(), true));
            let again = patient.evaluate_as_it_is(case, stand_ins)?;
            if again.verdict != Verdict::Timeout {
                return Ok(again);
            }
        }
        Ok(outcome)
    }

    fn evaluate_as_it_is(&self, case: &Case, stand_ins: &[Blob]) -> Result<Outcome> {
        let mut wrong = None;
        let mut fail = match self.attempt(case, stand_ins, &mut wrong) {
            Ok(Ok(())) => return Ok(Outcome::PASS),
            Ok(Err(fail)) => fail,
            Err(Error::Fault(problem)) => {
                self.shelf.spoil();
                Fail::new(Verdict::NotGraded, problem)
            }
            Err(other) => return Err(other),
        };
        fail.failure.hint = self.hint_from_source(&fail).or(fail.failure.hint);
        if fail.verdict.is_general() {
            return Ok(Outcome::failed(fail));
        }
        let note = wrong.as_ref().and_then(|transcript| untidy_answer(case, transcript));
        if note.is_some() {
            // There is nothing for the student to mend.
            fail.failure.hint = None;
        }
        // What a judge expects differs from program to program, so there is no answer to agree on.
        let is_judged = case.recipe.rules.judge.is_some() && fail.verdict != Verdict::Crash;
        let signature = (!is_judged).then(|| signature(case, wrong.as_ref(), &fail));
        Ok(Outcome { signature, note, ..Outcome::failed(fail.given(&case.input)) })
    }

    fn hint_from_source(&self, fail: &Fail) -> Option<Hint> {
        match &fail.failure.problem {
            _ if self.source.text().trim().is_empty() && fail.verdict != Verdict::NotGraded => {
                Some(Hint::EmptySource)
            }
            // A compiled program cannot list its own functions.
            Problem::MissingName { name } if !is_python(&self.source.language) => {
                let name = name.rsplit('.').next()?;
                let functions = self.outline().functions.iter().map(String::as_str);
                let nearest = text::nearest(name, functions.filter(|other| *other != name))?;
                Some(Hint::NearestName { name: nearest.into() })
            }
            _ => None,
        }
    }

    /// Leaves in `wrong` the transcript of the run that differed, if one did.
    fn attempt(
        &self,
        case: &Case,
        stand_ins: &[Blob],
        wrong: &mut Option<Transcript>,
    ) -> Result<Result<(), Fail>> {
        let rules = &case.recipe.rules;
        let language = &self.source.language;
        let unwatched = || {
            Fail::new(Verdict::Skipped, Problem::CannotWatch { language: language.name.clone() })
        };
        let can_watch = is_python(language);
        if !can_watch && !rules.watch.is_empty() {
            return Ok(Err(unwatched()));
        }
        // Beside a judge, a pair's output is one right answer, for the judge to use.
        let mut expected = case.expected.clone();
        expected.stdout.take_if(|_| rules.judge.is_some());
        // In growing batches, so that a program that hangs is not waited for in every run.
        let mut runs: Vec<Run> = Vec::new();
        while runs.len() < rules.runs {
            let batch = runs.len()..rules.runs.min(runs.len() + runs.len().clamp(1, 32));
            let batch = batch.into_par_iter().map(|index| self.run(case, index, stand_ins));
            for run in batch.collect::<Result<Vec<_>>>()? {
                let index = runs.len();
                let mut run = match run {
                    Ok(run) => run,
                    Err(fail) => return Ok(Err(numbered(fail, index, rules.runs))),
                };
                if !can_watch {
                    run.called.clone_from(&rules.must_call);
                    run.called.retain(|name| self.may_call(name));
                }
                if let Err(fail) = compare::compare(case, &expected, &run) {
                    self.rule_out_the_machine(&fail)?;
                    let retold = self.as_a_dialogue(&self.task(case, index, stand_ins), &run)?;
                    *wrong = Some(run.transcript);
                    return Ok(Err(numbered(retold.unwrap_or(fail), index, rules.runs)));
                }
                runs.push(if rules.judge.is_some() { run } else { Run::default() });
            }
        }
        if let Some(judge) = &rules.judge
            && let Err(fail) = self.judge(judge, case, runs, Some(stand_ins))?
        {
            return Ok(Err(fail));
        }
        Ok(if can_watch || rules.must_call.is_empty() { Ok(()) } else { Err(unwatched()) })
    }

    /// The source can show that a function is never called, but not that it is. One that is missing
    /// altogether already costs the cases that call it themselves.
    fn may_call(&self, name: &str) -> bool {
        let outline = self.outline();
        let is_missed_elsewhere = !outline.has(name) && self.exercise.called_names().contains(name);
        outline.calls.contains(name)
            || outline.names.contains(name)
            || !outline.is_sound
            || is_missed_elsewhere
    }

    /// The same failure, shown with each line of input where this program read it. Finding those
    /// places changes the program's streams, so it takes a run that does not count for the grade.
    fn as_a_dialogue(&self, graded: &Task, run: &Run) -> Result<Option<Fail>> {
        let case = graded.case;
        let language = &self.source.language;
        if case.expected.reads.is_empty()
            || case.recipe.rules.pick.is_some()
            || !is_python(language)
        {
            return Ok(None);
        }
        let seen = self.observe_task(&Task { records_reads: true, ..*graded })?;
        let again =
            seen.and_then(|seen| compare::read(case, &seen, &self.exercise.limits, language));
        let Some(again) = again.ok().filter(|it| it.transcript.stdout == run.transcript.stdout)
        else {
            return Ok(None);
        };
        let mut run = run.clone();
        run.transcript.reads = again.transcript.reads;
        Ok(compare::compare(case, &case.expected, &run).err())
    }
}

fn numbered(mut fail: Fail, index: usize, runs: usize) -> Fail {
    fail.failure.run = (runs > 1).then_some((index + 1, runs));
    fail
}

/// Equal for programs that fail a case in the same way.
fn signature(case: &Case, wrong: Option<&Transcript>, fail: &Fail) -> u32 {
    let mut digest = Digest::default();
    if let Some(Transcript { stdout, answers, files, .. }) = wrong {
        let stdout = stdout.as_ref().filter(|_| case.recipe.rules.compare_stdout);
        digest = digest.data(&stdout).text(format!("{answers:?}")).files(files);
    }
    digest.text(format!("{:?}", fail.failure.problem)).short() as u32
}

fn untidy_answer(case: &Case, wrong: &Transcript) -> Option<Note> {
    let file = case.recipe.answer_file.clone()?;
    let want = case.expected.stdout.as_ref()?;
    let got = wrong.stdout.as_ref()?;
    let ignore = compare::forgiving_untidiness(want, got, &case.recipe.rules.tolerance)?;
    Some(Note::UntidyAnswer { file, ignore })
}
