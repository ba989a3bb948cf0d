//! The judge protocol: shows a judge all runs of a case, and compares each with what it says to expect.

use super::candidate::Candidate;
use crate::calls::{Answer, Value, parse_value, write_session};
use crate::compare::{self, Failed, Run, head};
use crate::language::capabilities;
use crate::model::{
    Blob, Case, Error, Files, Input, Problem, Result, RunNumber, Text, Transcript, Verdict, text,
};
use std::time::Duration;

/// How often a judge may ask for one more run, after the clock has moved on.
const MAX_LATE_RUNS: usize = 100;

impl Candidate<'_> {
    /// Without `stand_ins`, the runs are made up, and the judge cannot have more.
    pub fn judge(
        &self,
        path: &str,
        case: &Case,
        mut runs: Vec<Run>,
        stand_ins: Option<&[Blob]>,
    ) -> Result<Result<(), Failed>> {
        let judge = self.engine.tool(self.exercise, path)?;
        let failed = |cause: &str| {
            // What a judge prints may quote the case.
            let cause = if case.recipe.hidden {
                cause.lines().next().unwrap_or("")
            } else {
                cause
            };
            Error::Fault(Problem::JudgeFailed {
                judge: format!("reference/{path}"),
                cause: text::shorten(cause.trim(), 1500),
            })
        };
        let reply = loop {
            let stdin = format!("{}\n", self.question(case, &runs, stand_ins.is_some())).into();
            let output = judge
                .ask(
                    self.engine,
                    &self.shelf,
                    Input {
                        stdin,
                        ..Input::default()
                    },
                )?
                .map_err(|cause| failed(&cause))?;
            let reply = parse_value(&output.text())
                .map_err(|error| failed(&format!("its reply is not a value: {}", error.message)))?;
            if *reply.get("later") != Value::Bool(true) {
                break reply;
            }
            if runs.len() >= case.recipe.kind.conduct().runs + MAX_LATE_RUNS {
                return Err(failed("it keeps asking for later runs"));
            }
            std::thread::sleep(Duration::from_millis(1050));
            match self.run(case, runs.len(), stand_ins.unwrap_or_default())? {
                Ok(run) => runs.push(run),
                Err(fail) => return Ok(Err(fail)),
            }
        };
        let rulings = reply.get("runs").items();
        if rulings.len() != runs.len() && *reply.get("problem") == Value::None {
            return Err(failed(
                "its reply needs 'runs', with one entry for each run",
            ));
        }
        let mut lesser = None;
        for (index, (ruling, run)) in rulings.iter().zip(&runs).enumerate() {
            let expected = expectation(ruling, case)
                .ok_or_else(|| failed("an entry of 'runs' is not as the protocol says"))?;
            let checked = problem(ruling, case, run)
                .map_or_else(|| compare::compare(case, &expected, run), Err);
            if let Err(mut fail) = checked {
                fail.failure.run = (runs.len() > 1).then_some(RunNumber {
                    number: index + 1,
                    count: runs.len(),
                });
                if fail.verdict != Verdict::Presentation {
                    return Ok(Err(fail));
                }
                lesser.get_or_insert(fail);
            }
        }
        Ok(problem(&reply, case, &runs[0])
            .or(lesser)
            .map_or(Ok(()), Err))
    }

    fn question(&self, case: &Case, runs: &[Run], are_real: bool) -> Value {
        let text = |data: &Blob| Value::Str(data.text().into());
        let files =
            |files: &Files| Value::record(files.iter().map(|(name, data)| (name, text(data))));
        let describe = |(index, run): (usize, &Run)| {
            let results = run
                .transcript
                .answers
                .iter()
                .filter_map(|answer| match answer {
                    Some(Answer::Value(value)) => Some(plain(value)),
                    _ => None,
                });
            let watched = run.watched.iter().map(|call| {
                Value::record(
                    ["name", "args", "result"]
                        .into_iter()
                        .zip([&call.name, &call.args, &call.result].map(plain)),
                )
            });
            Value::record([
                (
                    "stdout",
                    text(&run.transcript.stdout.clone().unwrap_or_default()),
                ),
                ("results", Value::List(results.collect())),
                ("files", files(&run.transcript.files)),
                ("watched", Value::List(watched.collect())),
                (
                    "late",
                    Value::Bool(index >= case.recipe.kind.conduct().runs),
                ),
            ])
        };
        Value::record([
            ("format", Value::Int("1".into())),
            (
                "answer",
                case.expected.stdout.as_ref().map_or(Value::None, text),
            ),
            ("criterion", Value::Str(case.recipe.criterion.clone())),
            ("case", Value::Str(case.recipe.id.clone())),
            ("stdin", text(&case.input.stdin)),
            (
                "args",
                Value::List(case.input.args.iter().cloned().map(Value::Str).collect()),
            ),
            (
                "calls",
                Value::List(
                    case.input
                        .calls
                        .iter()
                        .map(|call| Value::Str(call.text.clone()))
                        .collect(),
                ),
            ),
            ("fixtures", files(&case.input.fixtures)),
            (
                "real_clock",
                Value::Bool(are_real && !capabilities(&self.source.language).answers_calls),
            ),
            (
                "runs",
                Value::List(runs.iter().enumerate().map(describe).collect()),
            ),
        ])
    }
}

/// The value with text for whatever Python's `ast.literal_eval` cannot read.
fn plain(value: &Value) -> Value {
    let all = |items: &[Value]| items.iter().map(plain).collect();
    match value {
        Value::Object(_) => Value::Str(value.to_string()),
        Value::Float(number) if !number.is_finite() => Value::Str(value.to_string()),
        Value::List(items) => Value::List(all(items)),
        Value::Tuple(items) => Value::Tuple(all(items)),
        Value::Set(items) => Value::Set(all(items)),
        Value::Dict(pairs) => Value::Dict(
            pairs
                .iter()
                .map(|(key, item)| (plain(key), plain(item)))
                .collect(),
        ),
        other => other.clone(),
    }
}

/// `None` for a ruling that is malformed: a misspelt key must not turn into a pass.
fn expectation(ruling: &Value, case: &Case) -> Option<Transcript> {
    let Value::Dict(fields) = ruling else {
        return None;
    };
    let mut expected = Transcript::default();
    for (key, value) in fields {
        match (key.as_str()?, value) {
            ("stdout", Value::Str(text)) => expected.stdout = Some(text.into()),
            ("files", Value::Dict(files)) => {
                let file = |(name, text): &(Value, Value)| {
                    Some((name.as_str()?.into(), text.as_str()?.into()))
                };
                expected.files = files.iter().map(file).collect::<Option<_>>()?;
            }
            ("results", Value::List(results)) => {
                let is_shown = |at: &usize| {
                    matches!(case.expected.answers[*at], None | Some(Answer::Value(_)))
                };
                let shown: Vec<usize> = (0..case.expected.answers.len()).filter(is_shown).collect();
                (shown.len() == results.len()).then_some(())?;
                expected.answers = vec![None; case.input.calls.len()];
                for (at, result) in shown.into_iter().zip(results) {
                    expected.answers[at] = Some(Answer::Value(result.clone()));
                }
            }
            ("problem", Value::Str(_) | Value::Dict(_) | Value::None) => {}
            _ => return None,
        }
    }
    Some(expected)
}

fn problem(ruling: &Value, case: &Case, run: &Run) -> Option<Failed> {
    let message = match ruling.get("problem") {
        Value::None => return None,
        each @ Value::Dict(_) => {
            let [en, pt] = ["en", "pt"].map(|lang| each.get(lang).as_str().map(String::from));
            Text::Each { en, pt }
        }
        other => Text::Same(
            other
                .as_str()
                .map_or_else(|| other.to_string(), String::from),
        ),
    };
    let mut fail = Failed::new(Verdict::Wrong, Problem::Judged { message });
    fail.failure.printed = head(run.transcript.stdout.as_deref().unwrap_or_default());
    fail.failure.input.calls =
        head(write_session(&case.input.calls, &run.transcript.answers).as_bytes());
    Some(fail)
}
