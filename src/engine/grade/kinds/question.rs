//! What a judge reads on stdin: the case and all of its runs, as one Python literal.
//!
//! The keys are a public contract, which `docs/judges.md` describes.

use crate::calls::{Answer, Value};
use crate::compare::{Run, WatchedCall};
use crate::model::{Case, Files};

/// Which time the program saw.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    /// The machine's time. Runs within one second may get the same seed from it.
    Real,
    /// A made-up date, different in each run.
    MadeUp,
}

/// Builds the value that the judge is given.
pub fn question(case: &Case, runs: &[Run], clock: Clock) -> Value {
    let input = &case.input;
    let answer = case
        .expected
        .stdout
        .as_ref()
        .map_or(Value::None, |it| lossy_string(it));
    let args = input.args.iter().map(|arg| Value::Str(arg.clone()));
    let calls = input.calls.iter().map(|call| Value::Str(call.text.clone()));
    let runs = runs
        .iter()
        .enumerate()
        .map(|(index, run)| run_value(run, index, case));
    Value::record([
        ("format", Value::Int("1".into())),
        ("answer", answer),
        ("criterion", Value::Str(case.recipe.criterion.clone())),
        ("case", Value::Str(case.recipe.id.clone())),
        ("stdin", lossy_string(&input.stdin)),
        ("args", Value::List(args.collect())),
        ("calls", Value::List(calls.collect())),
        ("fixtures", files_value(&input.fixtures)),
        ("real_clock", Value::Bool(clock == Clock::Real)),
        ("runs", Value::List(runs.collect())),
    ])
}

fn run_value(run: &Run, index: usize, case: &Case) -> Value {
    let mut results = Vec::new();
    for answer in &run.transcript.answers {
        if let Some(Answer::Value(value)) = answer {
            results.push(as_literal(value));
        }
    }
    let watched = run.watched.iter().map(watched_call);
    // The runs beyond the case's own are those that the judge asked for.
    let is_late = index >= case.conduct().runs;
    Value::record([
        ("stdout", lossy_string(run.stdout())),
        ("results", Value::List(results)),
        ("files", files_value(&run.transcript.files)),
        ("watched", Value::List(watched.collect())),
        ("late", Value::Bool(is_late)),
    ])
}

fn watched_call(call: &WatchedCall) -> Value {
    Value::record([
        ("name", as_literal(&call.name)),
        ("args", as_literal(&call.args)),
        ("result", as_literal(&call.result)),
    ])
}

fn lossy_string(bytes: &[u8]) -> Value {
    Value::Str(String::from_utf8_lossy(bytes).into())
}

fn files_value(files: &Files) -> Value {
    Value::record(files.iter().map(|(name, data)| (name, lossy_string(data))))
}

/// Copies the value, with a string in place of whatever Python's `ast.literal_eval` cannot read.
fn as_literal(value: &Value) -> Value {
    match value {
        Value::Object(_) => Value::Str(value.to_string()),
        Value::Float(number) if !number.is_finite() => Value::Str(value.to_string()),
        Value::List(items) => Value::List(items.iter().map(as_literal).collect()),
        Value::Tuple(items) => Value::Tuple(items.iter().map(as_literal).collect()),
        Value::Set(items) => Value::Set(items.iter().map(as_literal).collect()),
        Value::Dict(pairs) => {
            let pairs = pairs
                .iter()
                .map(|(key, item)| (as_literal(key), as_literal(item)));
            Value::Dict(pairs.collect())
        }
        other => other.clone(),
    }
}
