//! One program on one case: runs it and gives the verdict.

use super::{Engine, cache::Shelf, program::Program};
use crate::compare::{self, Fail, Run};
use crate::language::{Target, Task, is_python};
use crate::model::*;
use rayon::prelude::*;
use std::sync::{Arc, OnceLock};

/// A program that is being graded on one exercise.
pub struct Candidate<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub source: &'a Source,
    pub shelf: Shelf<'a>,
    program: Program,
    /// A build of its own, so that a missing function does not cost the program's cases.
    answerer: OnceLock<Option<Program>>,
    syntax_error: OnceLock<Result<Option<Fail>>>,
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub failure: Option<Arc<Failure>>,
    pub signature: Option<u32>,
}

impl Outcome {
    pub fn failed(fail: Fail) -> Outcome {
        Outcome { verdict: fail.verdict, failure: Some(fail.failure.into()), signature: None }
    }
}

impl Engine {
    /// With `remember`, its runs go through the cache.
    pub(super) fn candidate<'a>(
        &'a self,
        exercise: &'a Exercise,
        source: &'a Source,
        remember: bool,
    ) -> Candidate<'a> {
        // What lies under an opened path can change unseen.
        let remember = remember && exercise.readable.is_empty() && self.options.readable.is_empty();
        let key = remember.then(|| source.digest().text(&exercise.id).text(self.level));
        Candidate {
            engine: self,
            exercise,
            source,
            shelf: Shelf::open(&self.cache, key),
            program: self.program(Target::program(source), exercise),
            answerer: OnceLock::new(),
            syntax_error: OnceLock::new(),
        }
    }
}

impl Candidate<'_> {
    /// The build that runs cases with calls, or those without.
    pub fn program_for(&self, has_calls: bool) -> Option<&Program> {
        if !has_calls || is_python(&self.source.language) {
            return Some(&self.program);
        }
        let build = || {
            let calls: String = self
                .exercise
                .recipes()
                .map(|recipe| format!("{}\n", recipe.script.calls))
                .collect();
            let called = text::pattern(r"(\w+)\(")?;
            let names: std::collections::BTreeSet<_> =
                called.captures_iter(&calls).map(|call| call[1].to_string()).collect();
            Some(self.engine.program(
                Target::calls(self.source, self.exercise, &Vec::from_iter(names))?,
                self.exercise,
            ))
        };
        self.answerer.get_or_init(build).as_ref()
    }

    pub fn observe(
        &self,
        case: &Case,
        run: usize,
        stand_ins: &[Blob],
    ) -> Result<Result<Observation, Fail>> {
        let (exercise, language) = (self.exercise, &self.source.language);
        let Some(program) = self.program_for(!case.input.calls.is_empty()) else {
            return Ok(Err(Fail::new(
                Verdict::Skipped,
                Problem::CannotCall { language: language.name.clone() },
            )));
        };
        let task = Task {
            run,
            free_sleep: exercise.free_sleep,
            call_main: exercise.call_main && case.input.calls.is_empty(),
            supplied: exercise.support.get(&format!("supplied.{}", language.extensions[0])),
            stand_ins,
            warm: self.engine.options.warm,
            ..Task::plain(case, exercise.limits)
        };
        Ok(program.run(self.engine, &self.shelf, &task)?.map_err(|message| {
            let mut fail = Fail::new(Verdict::CompileError, Problem::DoesNotCompile);
            fail.failure.message = message;
            fail
        }))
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
            self.engine.check_health(language, self.exercise)?;
        }
        Ok(Err(fail))
    }

    /// A program can forge an adapter's report of its own failure, to escape a zero or to show a
    /// hidden case. So the failure is believed only if it comes again without the student's code.
    fn adapter_fault(&self, case: &Case) -> Result<Fail> {
        let blank = Source { files: Files::new(), ..self.source.clone() }.with_text("");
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
        let mut printed = Digest::default();
        let mut fail = match self.attempt(case, stand_ins, &mut printed) {
            Ok(Ok(())) => {
                return Ok(Outcome { verdict: Verdict::Pass, failure: None, signature: None });
            }
            Ok(Err(fail)) => fail,
            Err(Error::Fault(problem)) => Fail::new(Verdict::NotGraded, problem),
            Err(other) => return Err(other),
        };
        fail.failure.hint = self.hint_from_source(&fail).or(fail.failure.hint);
        // What a judge expects differs from program to program, so there is no answer to agree on.
        let is_judged = case.recipe.rules.judge.is_some() && fail.verdict != Verdict::Crash;
        let signature = printed.text(format!("{:?}", fail.failure.problem)).short() as u32;
        match Outcome::failed(fail.clone()) {
            general if general.verdict.is_general() => Ok(general),
            _ => Ok(Outcome {
                signature: Some(signature).filter(|_| !is_judged),
                ..Outcome::failed(fail.given(&case.input))
            }),
        }
    }

    fn hint_from_source(&self, fail: &Fail) -> Option<Hint> {
        match &fail.failure.problem {
            _ if self.source.text().trim().is_empty() && fail.verdict != Verdict::NotGraded => {
                Some(Hint::EmptySource)
            }
            // A compiled program cannot list its own functions.
            Problem::MissingName { name } if !is_python(&self.source.language) => {
                let (code, name, calls) =
                    (self.source.code(), name.rsplit('.').next()?, text::pattern(r"(\w+)\s*\(")?);
                let names =
                    calls.captures_iter(&code).filter_map(|call| Some(call.get(1)?.as_str()));
                text::nearest(name, names.filter(|other| *other != name))
                    .map(|name| Hint::NearestName { name: name.into() })
            }
            _ => None,
        }
    }

    fn attempt(
        &self,
        case: &Case,
        stand_ins: &[Blob],
        printed: &mut Digest,
    ) -> Result<Result<(), Fail>> {
        let (rules, language) = (&case.recipe.rules, &self.source.language);
        if !(is_python(language) || rules.watch.is_empty() && rules.must_call.is_empty()) {
            return Ok(Err(Fail::new(
                Verdict::Skipped,
                Problem::CannotWatch { language: language.name.clone() },
            )));
        }
        let numbered = |mut fail: Fail, index: usize| {
            fail.failure.run = (rules.runs > 1).then_some((index + 1, rules.runs));
            fail
        };
        // In growing batches, so that a program that hangs is not waited for in every run.
        let mut runs: Vec<Run> = Vec::new();
        while runs.len() < rules.runs {
            let batch = runs.len()..rules.runs.min(runs.len() + runs.len().clamp(1, 32));
            for run in batch
                .into_par_iter()
                .map(|index| self.run(case, index, stand_ins))
                .collect::<Result<Vec<_>>>()?
            {
                let checked =
                    run.and_then(|run| match compare::compare(case, &case.expected, &run) {
                        Ok(()) => Ok(run),
                        Err(fail) => {
                            let Transcript { stdout, answers, files, .. } = &run.transcript;
                            let stdout = stdout.as_ref().filter(|_| rules.compare_stdout);
                            *printed = Digest::default()
                                .data(&stdout)
                                .text(format!("{answers:?}"))
                                .files(files);
                            Err(fail)
                        }
                    });
                match checked {
                    Ok(run) => runs.push(if rules.judge.is_some() { run } else { Run::default() }),
                    Err(fail) => return Ok(Err(numbered(fail, runs.len()))),
                }
            }
        }
        match &rules.judge {
            Some(judge) => self.judge(judge, case, runs, Some(stand_ins)),
            None => Ok(Ok(())),
        }
    }
}
