//! Runs one program on one case, and makes sure of whose fault any failure is.
//!
//! Some failures are treated more kindly than others, and a program can print anything. So those
//! are believed only when a second run, which the program cannot steer, shows them again.

use super::{
    attempt::Attempt,
    misfits::{cannot_express, refusal, unless_code_is_foreign},
    setback::{Setback, unless_failed},
};
use crate::compare::{self, Failed, Run};
use crate::engine::run::{Ran, machine};
use crate::language::Task;
use crate::model::{
    Blob, Case, Ending, Error, Input, Limits, Observation, Problem, Result, Source, Verdict,
};

#[derive(Clone, Copy)]
pub struct Trial<'a, 'engine> {
    pub attempt: &'a Attempt<'engine>,
    pub case: &'a Case,
    /// Right versions of functions, which replace the program's own.
    pub stand_ins: &'a [Blob],
}

impl<'a, 'engine> Trial<'a, 'engine> {
    /// Makes a trial of the program as it is, with no stand-ins.
    pub fn new(attempt: &'a Attempt<'engine>, case: &'a Case) -> Self {
        Trial {
            attempt,
            case,
            stand_ins: &[],
        }
    }

    /// Makes the case's run number `index`, counted from 0. Fails unless the run ends properly; its
    /// output is not compared yet.
    pub fn run(&self, index: usize) -> Result<Run, Setback> {
        let failed = match self.observe(index) {
            Ok(seen) => match self.interpret(&seen) {
                Ok(run) => return Ok(run),
                Err(claimed) => self.confirm(claimed)?,
            },
            Err(Setback::Failed(failed)) => failed,
            Err(error) => return Err(error),
        };
        let failed = unless_code_is_foreign(failed, self.attempt, self.case);
        if failed.verdict != Verdict::Skipped {
            self.check_health()?;
        }
        self.rule_out_the_machine(&failed)?;
        Err(failed.into())
    }

    /// Makes run number `index`, and returns what it did, however it ended. The case fails only if
    /// the program cannot be built for it.
    pub fn observe(&self, index: usize) -> Result<Observation, Setback> {
        self.perform(&self.task(index))
    }

    /// Makes run number `index`, and records where it read each line. Finding that out changes
    /// the program's streams, so this is never the run that is graded.
    pub(super) fn run_recording_reads(&self, index: usize) -> Result<Run, Setback> {
        let mut task = self.task(index);
        task.records_reads = true;
        let seen = self.perform(&task)?;
        Ok(self.interpret(&seen)?)
    }

    pub(super) fn task(&self, index: usize) -> Task<'a> {
        let Attempt {
            engine,
            exercise,
            source,
            ..
        } = self.attempt;
        Task {
            case: self.case,
            run: index,
            limits: if self.lists_a_suite() {
                Limits::TOOL
            } else {
                exercise.limits
            },
            free_sleep: exercise.free_sleep,
            call_main: exercise.call_main && self.case.runs_whole_program(),
            supplied: exercise.supplied(&source.language),
            stand_ins: self.stand_ins,
            own_built_ins: &self.attempt.vocabulary.own_built_ins,
            warm: engine.settings().warm,
            records_reads: false,
            counts_leaks: false,
            complaint: None,
            patient: self.attempt.is_patient,
        }
    }

    /// Whether this run goes through all of a suite's tests, which no limit of one case is meant for.
    fn lists_a_suite(&self) -> bool {
        self.case.kind().suite().is_some() && self.case.input.test.is_empty()
    }

    /// Runs the task on the build that fits the case, and forgives the exit code of a `void main`.
    fn perform(&self, task: &Task) -> Result<Observation, Setback> {
        let attempt = self.attempt;
        let language = &attempt.source.language;
        let Some(program) = attempt.program_for(self.case) else {
            let language = language.name.clone();
            return Err(Failed::new(Verdict::Skipped, Problem::CannotCall { language }).into());
        };
        if !attempt.can_express(self.case) {
            return Err(cannot_express(language).into());
        }
        let mut seen = match program.run(&attempt.shelf, task)? {
            Ran::Finished(seen) => seen,
            Ran::DidNotCompile(message) => {
                return Err(refusal(attempt, self.case, message)?.into());
            }
        };
        if compare::was_cut_short(&seen) {
            attempt.mark_as_cut_short();
        }
        if matches!(seen.ending, Ending::Exited(1..))
            && attempt.ignores_exit_code(&self.case.recipe)
            && !compare::has_uncaught_error(&seen, language)
        {
            seen.ending = Ending::Exited(0);
        }
        Ok(seen)
    }

    /// Reads an observation as a run's transcript, or as the failure that it shows.
    pub(super) fn interpret(&self, seen: &Observation) -> Result<Run, Failed> {
        let Attempt {
            exercise, source, ..
        } = self.attempt;
        compare::read(self.case, seen, &exercise.limits, &source.language)
    }

    /// Returns the failure to report, given the one that the program's own output claims.
    fn confirm(&self, claimed: Failed) -> Result<Failed> {
        match claimed.verdict {
            Verdict::CompileError => self.confirm_syntax_error(claimed),
            Verdict::NotGraded => self.confirm_adapter_fault(claimed),
            _ => Ok(claimed),
        }
    }

    /// Returns the syntax error that a run with no input shows, or else makes the claim a crash.
    ///
    /// A syntax error is shown even for a hidden case, and a program could dress that case's input
    /// up as one.
    fn confirm_syntax_error(&self, mut claimed: Failed) -> Result<Failed> {
        let confirmed = self.attempt.syntax_error.get_or_init(|| {
            let no_input = Case::bare(Input::default());
            Trial::new(self.attempt, &no_input).failure_with(Verdict::CompileError)
        });
        if let Some(syntax_error) = confirmed.clone()? {
            return Ok(syntax_error);
        }
        let exception = "SyntaxError".into();
        claimed.verdict = Verdict::Crash;
        claimed.failure.problem = Problem::Raised { exception };
        Ok(claimed)
    }

    /// Returns the adapter's failure if the build foresaw it, or if it comes again without the
    /// student's code. Any other is a crash.
    ///
    /// A program can forge an adapter's report of its own failure, to escape a zero or to show a
    /// hidden case.
    fn confirm_adapter_fault(&self, claimed: Failed) -> Result<Failed> {
        if let Problem::Machine { cause } = &claimed.failure.problem
            && let Some(program) = self.attempt.program_for(self.case)
            && program.build()?.foresees_fault(cause)
        {
            return Ok(claimed);
        }
        let Attempt {
            engine,
            exercise,
            source,
            ..
        } = self.attempt;
        let blank = Source::single(&source.language, "submission", "");
        let attempt = Attempt::fresh(engine, exercise, &blank);
        let confirmed = Trial::new(&attempt, self.case).failure_with(Verdict::NotGraded)?;
        Ok(confirmed.unwrap_or(Failed::new(Verdict::Crash, Problem::BrokenChannel)))
    }

    /// Makes the first run, and returns its failure if the run starts and fails with this verdict.
    fn failure_with(&self, verdict: Verdict) -> Result<Option<Failed>> {
        let Some(seen) = unless_failed(self.observe(0))? else {
            return Ok(None);
        };
        Ok(self
            .interpret(&seen)
            .err()
            .filter(|failed| failed.verdict == verdict))
    }

    /// Fails, and spoils the shelf, if even an empty program cannot be run on this machine.
    fn check_health(&self) -> Result<()> {
        let Attempt {
            engine,
            exercise,
            source,
            shelf,
            ..
        } = self.attempt;
        let health = engine.check_health(&source.language, exercise);
        health.inspect_err(|_| shelf.spoil())
    }

    /// Fails, and spoils the shelf, if this machine may be what made the case fail.
    pub(super) fn rule_out_the_machine(&self, failed: &Failed) -> Result<()> {
        let attempt = self.attempt;
        let limits = &attempt.exercise.limits;
        let fault = machine::fault_behind(failed, attempt.outline(), limits)
            .or_else(|| machine::garbling(failed, self.case, &attempt.source.language));
        if let Some(problem) = fault {
            attempt.shelf.spoil();
            return Err(Error::Fault(problem));
        }
        Ok(())
    }
}
