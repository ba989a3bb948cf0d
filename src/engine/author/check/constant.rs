//! Finds the criteria that a program wins by ignoring its input.
//!
//! No such program is written. Its runs are made up from the first right answer: it always prints
//! and writes the same, and each of its functions always returns one value.

use crate::calls::{Answer, Expr, Statement, Step, is_built_in, is_in_every_language};
use crate::compare::{Run, compare};
use crate::engine::grade::{Attempt, ReadyExercise, Trial, kinds::judged, unless_failed};
use crate::model::{Blob, Case, Files, Input, Kind, Mistake, Points, Result, Transcript};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Returns a mistake for each criterion that a constant answer wins. Without a reference, judged
/// criteria cannot be checked.
pub fn constant_answers(
    ready: &ReadyExercise,
    reference: Option<&Attempt>,
) -> Result<Vec<Mistake>> {
    let mut mistakes = Vec::new();
    for (criterion, cases) in ready.criteria() {
        let has_nothing_to_win = criterion.points == Points::ZERO && !criterion.gate;
        if !has_nothing_to_win && is_won_by_a_constant(cases, reference)? {
            let message = format!("always giving the same answer wins `{}`", criterion.id);
            let mistake = Mistake::new(message).help("add a case with another answer");
            mistakes.push(mistake.at(&cases[0].recipe.place));
        }
    }
    Ok(mistakes)
}

fn is_won_by_a_constant(cases: &[Case], reference: Option<&Attempt>) -> Result<bool> {
    // Where no case has any input, the answer is meant to be constant.
    if cases
        .iter()
        .filter(|case| !case.kind().is_rule())
        .all(|case| case.input == Input::default() && !case.kind().is_judged())
    {
        return Ok(false);
    }
    let mut program = ConstantProgram::default();
    for case in cases {
        if let Some(transcript) = right_transcript(case, reference)? {
            program.learn(case, transcript);
        }
    }
    for case in cases {
        if !passes(program.run(case), case, reference)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns a transcript that passes the case. A judged case takes it from the reference, and has
/// none if the reference is missing or fails.
fn right_transcript(case: &Case, reference: Option<&Attempt>) -> Result<Option<Transcript>> {
    match (case.kind(), reference) {
        (Kind::Transcript(_), _) => Ok(Some(case.expected.clone())),
        (Kind::Judged(_), Some(reference)) => {
            let run = unless_failed(Trial::new(reference, case).run(0))?;
            Ok(run.map(|run| run.transcript))
        }
        (Kind::Judged(_), None) | (Kind::Rule(_) | Kind::Suite(_), _) => Ok(None),
    }
}

fn passes(run: Run, case: &Case, reference: Option<&Attempt>) -> Result<bool> {
    match (case.kind(), reference) {
        _ if is_only_about_leaks(case) => Ok(false),
        // What a doctest prints is not the program's own output.
        _ if case.input.is_doctest() => Ok(false),
        // A judge is only ever given runs in which every call has its answer.
        _ if run.transcript.answers.contains(&None) => Ok(false),
        (Kind::Transcript(_), _) => Ok(compare(case, &case.expected, &run).is_ok()),
        (Kind::Judged(kind), Some(reference)) => {
            let runs = vec![run; kind.conduct.runs];
            let result = judged::grade_made_up_runs(Trial::new(reference, case), kind, runs);
            Ok(unless_failed(result)?.is_some())
        }
        (Kind::Judged(_), None) | (Kind::Suite(_), _) => Ok(false),
        (Kind::Rule(rule), _) => Ok(rule.require.is_empty()),
    }
}

/// Whether the session has no answer to give, and is passed by freeing what it allocates.
fn is_only_about_leaks(case: &Case) -> bool {
    let mut calls = case.input.calls.iter();
    case.conduct().no_leaks && case.has_calls() && calls.all(|call| call.quiet)
}

/// Whether all the single values inside the answer are the same.
fn is_uniform(answer: &Answer) -> bool {
    let values = answer.values().into_iter();
    values.filter(|value| value.walk().len() == 1).all_equal()
}

/// A made-up program that repeats, for each output, the first right value that it was shown.
#[derive(Default)]
struct ConstantProgram {
    stdout: Option<Blob>,
    files: Files,
    /// What each function or method returns, by its name.
    answers: BTreeMap<String, Option<Answer>>,
}

impl ConstantProgram {
    fn learn(&mut self, case: &Case, right: Transcript) {
        if self.stdout.is_none() {
            self.stdout = right.stdout;
        }
        for (name, data) in right.files {
            self.files.entry(name).or_insert(data);
        }
        for (call, answer) in case.input.calls.iter().zip(right.answers) {
            if !call.quiet {
                let callee = self.callee(call).to_string();
                self.answers.entry(callee).or_insert(answer);
            }
        }
    }

    fn run(&self, case: &Case) -> Run {
        let transcript = Transcript {
            stdout: self.stdout.clone(),
            answers: case
                .input
                .calls
                .iter()
                .map(|call| self.answer(call))
                .collect(),
            files: self.files.clone(),
            ..Transcript::default()
        };
        Run {
            transcript,
            called: case.conduct().must_call.clone(),
            ..Run::default()
        }
    }

    fn answer(&self, call: &Statement) -> Option<Answer> {
        // An assertion is a statement that only a right program gets through.
        if call.quiet && !call.text.starts_with("assert") {
            return Some(Answer::Quiet);
        }
        let callee = self.callee(call);
        let answer = self.answers.get(callee)?.clone()?;
        // What constant functions make of `(a.id, b.id)` is unknown, but it is not `(1, 2)`.
        let is_out_of_reach = callee.is_empty() && !is_uniform(&answer);
        (!is_out_of_reach).then_some(answer)
    }

    /// Returns the name of the function or member that gives a statement's result. One that does
    /// more with a result goes by a function that it uses, and all others share the empty name.
    fn callee<'a>(&self, statement: &'a Statement) -> &'a str {
        match statement.step().map(Step::value) {
            Some(Expr::Call(name, _)) if !is_built_in(name) || is_in_every_language(name) => name,
            Some(Expr::Method(_, name, _) | Expr::Attribute(_, name)) => name,
            _ => {
                let mut names = statement.names().into_iter();
                names
                    .find(|name| self.answers.contains_key(*name))
                    .unwrap_or("")
            }
        }
    }
}
