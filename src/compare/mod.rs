//! Turns transcripts into a verdict, with typed differences. No I/O.

mod excerpt;
mod hints;
mod reading;
pub mod text;
mod values;

pub use excerpt::{Marked, head};
pub use reading::{Run, has_uncaught_error, read, was_cut_short};

use crate::calls::{Answer, Value, parse_value, pretty, write_session};
use crate::model::{
    Blob, Case, Comparison, Difference, Failure, Hint, Ignore, Input, Part, Problem, Result,
    ShownInput, Tolerance, Transcript, Verdict, file_name,
};
use excerpt::difference;
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Fail {
    pub verdict: Verdict,
    pub failure: Box<Failure>,
}

impl Fail {
    pub fn new(verdict: Verdict, problem: Problem) -> Self {
        Fail {
            verdict,
            failure: Box::new(problem.into()),
        }
    }

    /// Adds the case's input, so that the failure can be understood alone.
    pub fn given(mut self, input: &Input) -> Self {
        self.failure.input = ShownInput {
            calls: self.failure.input.calls.clone(),
            ..shown(input)
        };
        self
    }
}

pub fn shown(input: &Input) -> ShownInput {
    // A function is told which files to read, and the others would only be in the way.
    let is_relevant = |(name, _): &(&String, &Blob)| {
        input.calls.is_empty()
            || input
                .calls
                .iter()
                .any(|call| call.text.contains(file_name(name)) || call.text.ends_with("()"))
    };
    ShownInput {
        stdin: head(&input.stdin),
        args: input
            .args
            .iter()
            .map(|arg| crate::model::text::shorten(arg, 400))
            .collect(),
        fixtures: input
            .fixtures
            .iter()
            .filter(is_relevant)
            .take(6)
            .map(|(name, data)| (name.clone(), head(data)))
            .collect(),
        calls: Blob::default(),
    }
}

struct Mismatch {
    is_presentation: bool,
    hint: Option<Hint>,
    difference: Difference,
}

/// Compares the parts that `expected` has.
pub fn compare(case: &Case, expected: &Transcript, run: &Run) -> Result<(), Fail> {
    let (rules, actual) = (case.comparison(), &run.transcript);
    let mut mismatches: Vec<Mismatch> = calls(case, expected, run)
        .into_iter()
        .chain(stdout(case, expected, run))
        .collect();
    let mut unwritten = None;
    for (name, want) in &expected.files {
        let Some(got) = actual.files.get(name) else {
            unwritten.get_or_insert(name);
            continue;
        };
        mismatches.extend(
            texts(Part::File(name.clone()), want, got, rules).map(|mut mismatch| {
                mismatch.hint = mismatch.hint.map(|hint| {
                    if hint == Hint::NoOutput {
                        Hint::EmptyFile
                    } else {
                        hint
                    }
                });
                mismatch
            }),
        );
    }
    mismatches.sort_by_key(|mismatch| mismatch.is_presentation);
    let uncalled = case
        .conduct()
        .must_call
        .iter()
        .find(|name| !run.called.contains(name));
    let mut fail = match (mismatches.first(), unwritten, &run.changed, uncalled) {
        (_, Some(file), ..) => Fail::new(
            Verdict::Wrong,
            Problem::FileNotWritten { file: file.clone() },
        ),
        (_, _, Some((position, before, after)), _)
            if !values::same(before, after, &Tolerance::default()) =>
        {
            let written = |value: &Value| format!("{}\n", pretty(value)).into_bytes();
            let changed = texts(
                Part::Argument,
                &written(before),
                &written(after),
                &Comparison::default(),
            );
            mismatches = changed
                .into_iter()
                .map(|mismatch| Mismatch {
                    hint: None,
                    ..mismatch
                })
                .collect();
            Fail::new(
                Verdict::Wrong,
                Problem::ArgumentChanged {
                    position: *position,
                },
            )
        }
        (Some(first), ..) if !first.is_presentation => Fail::new(Verdict::Wrong, Problem::Differs),
        (.., Some(name)) => Fail::new(Verdict::Wrong, Problem::NotCalled { name: name.clone() }),
        (Some(_), ..) => Fail::new(Verdict::Presentation, Problem::Differs),
        _ => return Ok(()),
    };
    let failure = &mut fail.failure;
    failure.hint = mismatches.first().and_then(|first| first.hint.clone());
    failure.differences = mismatches
        .into_iter()
        .take(4)
        .map(|mismatch| mismatch.difference)
        .collect();
    failure.message = run.stderr.clone();
    let shows = |part: Part| {
        failure
            .differences
            .iter()
            .any(|difference| difference.part == part)
    };
    if !shows(Part::Stdout)
        && (!shows(Part::Calls) || failure.hint == Some(Hint::PrintedNotReturned))
    {
        failure.printed = head(actual.stdout.as_deref().unwrap_or_default());
    }
    if !shows(Part::Calls) {
        failure.input.calls = head(write_session(&case.input.calls, &actual.answers).as_bytes());
    }
    Err(fail)
}

/// The expected text, and the others that count as the same.
fn accepted<'a>(want: &'a [u8], rules: &'a Comparison) -> Vec<&'a [u8]> {
    let groups = rules.alternatives.iter().filter(|group| {
        group
            .iter()
            .any(|text| text::same(text.as_bytes(), want, &rules.tolerance))
    });
    [want]
        .into_iter()
        .chain(groups.flatten().map(String::as_bytes))
        .collect()
}

fn texts(part: Part, want: &[u8], got: &[u8], rules: &Comparison) -> Option<Mismatch> {
    let tolerance = &rules.tolerance;
    let (at_want, at_got) = text::first_difference(want, got, tolerance)?;
    let accepted = accepted(want, rules);
    if accepted[1..]
        .iter()
        .any(|other| text::same(other, got, tolerance))
    {
        return None;
    }
    let presentation = accepted
        .iter()
        .find_map(|other| hints::presentation(other, got, tolerance));
    Some(Mismatch {
        is_presentation: presentation.is_some(),
        hint: presentation.or_else(|| hints::wrong(want, got, tolerance)),
        difference: difference(
            part,
            &Marked::plain(want, at_want),
            &Marked::plain(got, at_got),
            tolerance,
        ),
    })
}

/// Each match on a line of its own; of a pattern with groups, only the groups.
pub fn picked(pattern: &regex::bytes::Regex, output: &[u8]) -> Vec<u8> {
    let line = |found: regex::bytes::Captures| {
        let groups = found.iter().skip(usize::from(found.len() > 1)).flatten();
        [
            groups
                .map(|group| group.as_bytes())
                .collect::<Vec<_>>()
                .join(&b' '),
            vec![b'\n'],
        ]
        .concat()
    };
    pattern.captures_iter(output).flat_map(line).collect()
}

/// The rules with one more group: the expected output and the case's own alternatives to it.
fn with_own_alternatives<'a>(rules: &'a Comparison, want: &[u8]) -> Cow<'a, Comparison> {
    if rules.also_accepted.is_empty() {
        return Cow::Borrowed(rules);
    }
    let mut group = Vec::new();
    for text in [want]
        .into_iter()
        .chain(rules.also_accepted.iter().map(String::as_bytes))
    {
        let counted = rules
            .pick
            .as_ref()
            .map_or(text.into(), |pattern| picked(pattern, text));
        group.extend(
            String::from_utf8(counted)
                .ok()
                .filter(|counted| !counted.is_empty() || text.is_empty()),
        );
    }
    let mut rules = rules.clone();
    rules.alternatives.push(group);
    Cow::Owned(rules)
}

/// What `ignore` would have to list to forgive this output, if all that fails it is how an editor
/// saved the expected one: with no line break at its end, or with stray spaces.
pub fn forgiving_untidiness(want: &[u8], got: &[u8], tolerance: &Tolerance) -> Option<Vec<Ignore>> {
    if text::same(want, got, tolerance) {
        return None;
    }
    let mut untidy = Vec::new();
    if !want.is_empty() && !want.ends_with(b"\n") {
        untidy.push(Ignore::FinalNewline);
    }
    let mut lines = want.split(|&byte| byte == b'\n');
    if lines.any(|line| line.ends_with(b" ") || line.ends_with(b"\t")) {
        untidy.push(Ignore::TrailingSpace);
    }
    let mut choices = untidy.chunks(1).chain([&untidy[..]]);
    choices
        .find(|ignore| text::same(want, got, &tolerance.and(ignore)))
        .map(Vec::from)
}

fn stdout(case: &Case, expected: &Transcript, run: &Run) -> Option<Mismatch> {
    let (rules, want, got) = (
        case.comparison(),
        expected.stdout.as_ref()?,
        run.transcript.stdout.as_ref()?,
    );
    let rules = &*with_own_alternatives(rules, want);
    let mut mismatch = match &rules.pick {
        Some(pattern) => texts(
            Part::Picked,
            &picked(pattern, want),
            &picked(pattern, got),
            rules,
        )?,
        None => texts(Part::Stdout, want, got, rules)?,
    };
    if mismatch.hint == Some(Hint::NoOutput) && !got.trim_ascii().is_empty() {
        mismatch.hint = Some(Hint::NothingPicked);
    } else if mismatch.hint == Some(Hint::NoOutput)
        && text::same(want, &run.stderr, &rules.tolerance.loose())
    {
        mismatch.hint = Some(Hint::OnStderr);
    }
    if rules.pick.is_none() && !expected.reads.is_empty() {
        let (at_want, at_got) = text::first_difference(want, got, &rules.tolerance)?;
        // Where a program's own reads are unknown, the reference's hold up to the first difference.
        let borrowed: Vec<usize> = expected
            .reads
            .iter()
            .copied()
            .filter(|&read| read <= at_got.min(at_want))
            .collect();
        let (ours, theirs) = match &run.transcript.reads {
            own if own.is_empty() => (&borrowed, &borrowed),
            own => (&expected.reads, own),
        };
        let (mut want, mut got) = (
            Marked::dialogue(want, at_want, &case.input.stdin, ours),
            Marked::dialogue(got, at_got, &case.input.stdin, theirs),
        );
        let woven = text::first_difference(&want.text, &got.text, &rules.tolerance);
        (want.at, got.at) = woven.unwrap_or((want.at, got.at));
        mismatch.difference = difference(Part::Stdout, &want, &got, &rules.tolerance);
    }
    Some(mismatch)
}

fn is_accepted(want: &Value, got: &Value, rules: &Comparison, tolerance: &Tolerance) -> bool {
    let has = |group: &[String], value: &Value| {
        group
            .iter()
            .filter_map(|text| parse_value(text).ok())
            .any(|other| values::same(&other, value, tolerance))
    };
    values::same(want, got, tolerance)
        || rules
            .alternatives
            .iter()
            .any(|group| has(group, want) && has(group, got))
}

fn calls(case: &Case, expected: &Transcript, run: &Run) -> Option<Mismatch> {
    let (rules, actual) = (case.comparison(), &run.transcript.answers);
    let (mut shown, mut hints, mut is_presentation) = (actual.clone(), Vec::new(), true);
    for ((want, got), shown) in expected.answers.iter().zip(actual).zip(&mut shown) {
        match (want, got) {
            (Some(Answer::Value(want)), Some(Answer::Value(got))) => {
                if is_accepted(want, got, rules, &rules.tolerance) {
                    continue;
                }
                *shown = Some(Answer::Value(values::aligned(want, got, &rules.tolerance)));
                let text = |value: &Value| {
                    value
                        .as_str()
                        .map_or_else(|| value.to_string(), String::from)
                        .into_bytes()
                };
                let is_reshaped = matches!((want, got), (Value::Str(_), Value::Str(_)))
                    && hints::is_reshaped(&text(want), &text(got), &rules.tolerance);
                if is_accepted(want, got, rules, &rules.tolerance.loose()) && !is_reshaped {
                    hints.push(hints::presentation(
                        &text(want),
                        &text(got),
                        &rules.tolerance,
                    ));
                } else {
                    let printed = run.transcript.stdout.as_deref().unwrap_or_default();
                    hints.insert(
                        if is_presentation { 0 } else { hints.len() },
                        hints::wrong_value(want, got, printed),
                    );
                    is_presentation = false;
                }
            }
            (Some(want), got) if Some(want) != got.as_ref() => {
                (*shown, is_presentation) = (Some(want.clone()), false);
                hints.push(None);
            }
            _ => {}
        }
    }
    let hint = hints.into_iter().next()?;
    let [want, got] =
        [&shown, actual].map(|answers| write_session(&case.input.calls, answers).into_bytes());
    let exact = Tolerance::default();
    let (at_want, at_got) = text::first_difference(&want, &got, &exact).unwrap_or_default();
    let difference = difference(
        Part::Calls,
        &Marked::plain(&want, at_want),
        &Marked::plain(&got, at_got),
        &exact,
    );
    Some(Mismatch {
        is_presentation,
        hint,
        difference,
    })
}

/// The difference between two versions of a file, if there is one.
pub fn changes(name: &str, old: &[u8], new: &[u8]) -> Option<Difference> {
    texts(Part::File(name.into()), old, new, &Comparison::default())
        .map(|mismatch| mismatch.difference)
}
