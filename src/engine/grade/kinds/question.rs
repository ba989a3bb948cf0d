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
    Value::dict([
        ("format", Value::Int("1".into())),
        ("answer", answer),
        ("criterion", Value::Str(case.recipe.criterion.clone())),
        ("case", Value::Str(case.recipe.id.clone())),
        ("stdin", lossy_string(&input.stdin)),
        ("args", Value::List(args.collect())),
        ("calls", Value::List(calls.collect())),
        ("code", Value::Str(input.code.clone())),
        ("fixtures", files_value(&input.fixtures)),
        ("real_clock", Value::Bool(clock == Clock::Real)),
        ("runs", Value::List(runs.collect())),
    ])
}

fn run_value(run: &Run, index: usize, case: &Case) -> Value {
    let mut results = Vec::new();
    let mut contents = Vec::new();
    for answer in &run.transcript.answers {
        if let Some(Answer::Value(value)) = answer {
            results.push(as_literal(value));
            contents.push(as_content(&value.plain()));
        }
    }
    let watched = run.watched.iter().map(watched_call);
    // The runs beyond the case's own are those that the judge asked for.
    let is_late = index >= case.conduct().runs;
    Value::dict([
        ("stdout", lossy_string(run.stdout())),
        ("results", Value::List(results)),
        ("contents", Value::List(contents)),
        ("files", files_value(&run.transcript.files)),
        ("watched", Value::List(watched.collect())),
        ("late", Value::Bool(is_late)),
    ])
}

fn watched_call(call: &WatchedCall) -> Value {
    Value::dict([
        ("name", as_literal(&call.name)),
        ("args", as_literal(&call.args)),
        ("result", as_literal(&call.result)),
    ])
}

fn lossy_string(bytes: &[u8]) -> Value {
    Value::Str(String::from_utf8_lossy(bytes).into())
}

fn files_value(files: &Files) -> Value {
    Value::dict(files.iter().map(|(name, data)| (name, lossy_string(data))))
}

/// Copies the value, with a string in place of whatever Python's `ast.literal_eval` cannot read.
fn as_literal(value: &Value) -> Value {
    match value {
        Value::Either(readings) => match readings.iter().find(|it| !it.is_by_content()) {
            Some(reading) => as_literal(reading),
            None => by_class_alone(value),
        },
        Value::NamedTuple(record) => as_literal(&record.as_tuple()),
        Value::Object(_) => by_class_alone(value),
        Value::Float(number) if !number.is_finite() => Value::Str(value.to_string()),
        _ if value.is_by_content() => by_class_alone(value),
        _ => value.with_parts(as_literal),
    }
}

fn by_class_alone(value: &Value) -> Value {
    Value::Str(format!("<{} object>", value.type_name()))
}

/// Copies the value as a literal that keeps what is inside its objects.
fn as_content(value: &Value) -> Value {
    match value.with_parts(as_content) {
        Value::Record(record) => Value::dict(record.fields),
        Value::Built(class, args) => Value::Tuple([vec![Value::Str(class)], args].concat()),
        Value::Member(_, name) => Value::Str(name),
        Value::Bytes(bytes) => Value::Str(bytes.into_iter().map(char::from).collect()),
        Value::More => Value::Str("...".into()),
        // A dict cannot be a key or a member of a set, which a record can.
        Value::Set(items) => Value::List(items),
        Value::Dict(pairs) if pairs.iter().any(|(key, _)| !is_hashable(key)) => Value::List(
            pairs
                .into_iter()
                .map(|(key, item)| Value::Tuple(vec![key, item]))
                .collect(),
        ),
        other @ (Value::Object(_) | Value::Float(_)) => as_literal(&other),
        other => other,
    }
}

fn is_hashable(key: &Value) -> bool {
    let mut parts = key.walk().into_iter();
    !parts.any(|part| matches!(part, Value::Dict(_) | Value::List(_)))
}
