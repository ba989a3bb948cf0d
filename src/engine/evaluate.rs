//! The verdict of one program on one case.

use super::candidate::Candidate;
use crate::compare::{self, Failed, Run};
use crate::language::{Task, capabilities};
use crate::model::{
    Blob, Case, Digest, Error, Failure, Hint, Kind, Note, Problem, Result, RunNumber, Transcript,
    Verdict, text,
};
use rayon::prelude::*;
use std::sync::Arc;

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub failure: Option<Arc<Failure>>,
    pub signature: Option<u32>,
    pub note: Option<Note>,
}

impl Outcome {
    const PASS: Outcome = Outcome {
        verdict: Verdict::Pass,
        failure: None,
        signature: None,
        note: None,
    };

    pub fn failed(fail: Failed) -> Outcome {
        Outcome {
            verdict: fail.verdict,
            failure: Some(fail.failure.into()),
            ..Outcome::PASS
        }
    }
}

impl Candidate<'_> {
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
            return match self.unpaused() {
                Some(unpaused) => unpaused.evaluate_as_it_is(case, stand_ins),
                None => Ok(outcome),
            };
        }
        // What was cut short may have been no endless game, but a table that the functions need.
        if let Some(patient) = self.patient() {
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
                Failed::new(Verdict::NotGraded, problem)
            }
            Err(other) => return Err(other),
        };
        fail.failure.hint = self.hint_from_source(&fail).or(fail.failure.hint);
        if fail.verdict.is_general() {
            return Ok(Outcome::failed(fail));
        }
        let note = wrong
            .as_ref()
            .and_then(|transcript| untidy_answer(case, transcript));
        if note.is_some() {
            // There is nothing for the student to mend.
            fail.failure.hint = None;
        }
        // What a judge expects differs from program to program, so there is no answer to agree on.
        let is_judged = case.recipe.kind.is_judged() && fail.verdict != Verdict::Crash;
        let signature = (!is_judged).then(|| signature(case, wrong.as_ref(), &fail));
        Ok(Outcome {
            signature,
            note,
            ..Outcome::failed(fail.given(&case.input))
        })
    }

    fn hint_from_source(&self, fail: &Failed) -> Option<Hint> {
        match &fail.failure.problem {
            _ if self.source.text().trim().is_empty() && fail.verdict != Verdict::NotGraded => {
                Some(Hint::EmptySource)
            }
            // A compiled program cannot list its own functions.
            Problem::MissingName { name } if !capabilities(&self.source.language).answers_calls => {
                let name = name.rsplit('.').next()?;
                let functions = self.outline().functions.iter().map(String::as_str);
                let nearest = text::nearest(name, functions.filter(|other| *other != name))?;
                Some(Hint::NearestName {
                    name: nearest.into(),
                })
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
    ) -> Result<Result<(), Failed>> {
        let rules = case.conduct();
        let language = &self.source.language;
        let unwatched = || {
            Failed::new(
                Verdict::Skipped,
                Problem::CannotWatch {
                    language: language.name.clone(),
                },
            )
        };
        let can_watch = capabilities(language).answers_calls;
        if !can_watch && matches!(case.kind(), Kind::Judged(it) if !it.watch.is_empty()) {
            return Ok(Err(unwatched()));
        }
        // Beside a judge, a pair's output is one right answer, for the judge to use.
        let mut expected = case.expected.clone();
        expected.stdout.take_if(|_| case.kind().is_judged());
        // In growing batches, so that a program that hangs is not waited for in every run.
        let mut runs: Vec<Run> = Vec::new();
        while runs.len() < rules.runs {
            let batch = runs.len()..rules.runs.min(runs.len() + runs.len().clamp(1, 32));
            let batch = batch
                .into_par_iter()
                .map(|index| self.run(case, index, stand_ins));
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
                runs.push(if case.kind().is_judged() {
                    run
                } else {
                    Run::default()
                });
            }
        }
        if let Some(judge) = case.kind().judge()
            && let Err(fail) = self.judge(judge, case, runs, Some(stand_ins))?
        {
            return Ok(Err(fail));
        }
        Ok(if can_watch || rules.must_call.is_empty() {
            Ok(())
        } else {
            Err(unwatched())
        })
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
    fn as_a_dialogue(&self, graded: &Task, run: &Run) -> Result<Option<Failed>> {
        let case = graded.case;
        let language = &self.source.language;
        if case.expected.reads.is_empty()
            || case.recipe.kind.comparison().pick.is_some()
            || !capabilities(language).answers_calls
        {
            return Ok(None);
        }
        let seen = self.observe_task(&Task {
            records_reads: true,
            ..*graded
        })?;
        let again =
            seen.and_then(|seen| compare::read(case, &seen, &self.exercise.limits, language));
        let Some(again) = again
            .ok()
            .filter(|it| it.transcript.stdout == run.transcript.stdout)
        else {
            return Ok(None);
        };
        let mut run = run.clone();
        run.transcript.reads = again.transcript.reads;
        Ok(compare::compare(case, &case.expected, &run).err())
    }
}

fn numbered(mut fail: Failed, index: usize, runs: usize) -> Failed {
    fail.failure.run = (runs > 1).then_some(RunNumber {
        number: index + 1,
        count: runs,
    });
    fail
}

/// Equal for programs that fail a case in the same way.
fn signature(case: &Case, wrong: Option<&Transcript>, fail: &Failed) -> u32 {
    let mut digest = Digest::default();
    if let Some(Transcript {
        stdout,
        answers,
        files,
        ..
    }) = wrong
    {
        let stdout = stdout
            .as_ref()
            .filter(|_| case.recipe.kind.comparison().includes_stdout);
        digest = digest
            .data(&stdout)
            .text(format!("{answers:?}"))
            .files(files);
    }
    digest.text(format!("{:?}", fail.failure.problem)).short() as u32
}

fn untidy_answer(case: &Case, wrong: &Transcript) -> Option<Note> {
    let file = case.recipe.answer_file.clone()?;
    let want = case.expected.stdout.as_ref()?;
    let got = wrong.stdout.as_ref()?;
    let ignore =
        compare::forgiving_untidiness(want, got, &case.recipe.kind.comparison().tolerance)?;
    Some(Note::UntidyAnswer { file, ignore })
}
