//! Compares what a program printed: all of it, or only what `pick` matches.

use super::{
    doctest::compare_doctest,
    excerpt::{Marked, difference},
    matching::unmatched,
    mismatch::{Mismatch, alternatives_to, compare_texts},
    run::Run,
    text::{first_difference, same},
};
use crate::model::{
    Accepted, Case, Comparison, Difference, Hint, Ignore, Matching, Part, Tolerance, Transcript,
};
use regex::bytes::Regex;
use std::borrow::Cow;

/// Returns how the run's stdout differs, or `None` if it is right or is not compared.
pub fn compare_stdout(case: &Case, expected: &Transcript, run: &Run) -> Option<Mismatch> {
    let wanted = expected.stdout.as_ref()?;
    let printed = run.transcript.stdout.as_ref()?;
    let comparison = with_own_alternatives(case.comparison(), wanted);
    let tolerance = &comparison.tolerance;
    if case.input.is_doctest() {
        return compare_doctest(wanted, &counted_lines(printed, &comparison), &comparison);
    }
    if comparison
        .also
        .iter()
        .any(|it| is_met(it, run, &comparison))
    {
        return None;
    }
    if comparison.matching != Matching::Text {
        return compare_in_part(wanted, run, &comparison);
    }

    let part = if case.compares_all_of_stdout() {
        Part::Stdout
    } else {
        Part::Picked
    };
    let expected_part = compared_part(wanted, &comparison);
    let printed_part = compared_part(printed, &comparison);
    let mut mismatch = compare_texts(part, &expected_part, &printed_part, &comparison)?;

    if mismatch.hint == Some(Hint::NoOutput) {
        mismatch.hint = Some(hint_for_no_output(wanted, run, tolerance));
    }
    if case.compares_all_of_stdout() && !expected.reads.is_empty() {
        mismatch.difference =
            as_dialogues(&case.input.stdin, expected, &run.transcript, tolerance)?;
    }
    Some(mismatch)
}

fn is_met(accepted: &Accepted, run: &Run, comparison: &Comparison) -> bool {
    match accepted {
        Accepted::ExitCode(code) => run.exit_code == *code,
        Accepted::Output {
            text,
            matching,
            tolerance,
        } => {
            let wanted = wanted_part(text.as_bytes(), *matching, comparison);
            let printed = compared_part(run.stdout(), comparison);
            unmatched(&wanted, &printed, *matching, tolerance).is_none()
        }
    }
}

/// Compares by tokens, numbers or the like. Such an output is right or wrong, and never only
/// badly presented.
fn compare_in_part(expected: &[u8], run: &Run, comparison: &Comparison) -> Option<Mismatch> {
    let Comparison {
        matching,
        tolerance,
        ..
    } = comparison;
    let wanted = wanted_part(expected, *matching, comparison);
    let printed = compared_part(run.stdout(), comparison);
    let difference = unmatched(&wanted, &printed, *matching, tolerance)?;
    let mut others = alternatives_to(&wanted, comparison).into_iter();
    if others.any(|other| unmatched(other, &printed, *matching, tolerance).is_none()) {
        return None;
    }
    let hint = if printed.trim_ascii().is_empty() {
        Some(hint_for_no_output(expected, run, tolerance))
    } else {
        hint_for_the_last_line_break(&wanted, &printed, comparison)
    };
    Some(Mismatch {
        is_presentation: false,
        hint,
        difference,
        call: None,
    })
}

/// Returns a hint only if the output would match but for that line break.
fn hint_for_the_last_line_break(
    wanted: &[u8],
    printed: &[u8],
    comparison: &Comparison,
) -> Option<Hint> {
    let kinder = comparison.tolerance.and(&[Ignore::FinalNewline]);
    if unmatched(wanted, printed, comparison.matching, &kinder).is_some() {
        None
    } else if !printed.ends_with(b"\n") {
        Some(Hint::MissingFinalNewline)
    } else if !wanted.ends_with(b"\n") {
        Some(Hint::ExtraFinalNewline)
    } else {
        None
    }
}

/// A pattern is no output, so nothing is picked from it.
fn wanted_part<'a>(
    expected: &'a [u8],
    matching: Matching,
    comparison: &Comparison,
) -> Cow<'a, [u8]> {
    match matching {
        Matching::Regex => expected.into(),
        _ => compared_part(expected, comparison),
    }
}

/// Returns what `pick` matches in the lines that count or, without a `pick`, all of them.
fn compared_part<'a>(output: &'a [u8], comparison: &Comparison) -> Cow<'a, [u8]> {
    let counted = counted_lines(output, comparison);
    match &comparison.pick {
        Some(pattern) => picked_parts(pattern, &counted).into(),
        None => counted,
    }
}

fn counted_lines<'a>(output: &'a [u8], comparison: &Comparison) -> Cow<'a, [u8]> {
    let Some(ignored) = &comparison.ignore_lines else {
        return output.into();
    };
    let mut counted = Vec::new();
    for line in output.split_inclusive(|&byte| byte == b'\n') {
        if !ignored.is_match(line.strip_suffix(b"\n").unwrap_or(line)) {
            counted.extend(line);
        }
    }
    counted.into()
}

/// Returns each match of the pattern on a line of its own. If the pattern has groups, a line holds
/// only those, with spaces between them.
pub fn picked_parts(pattern: &Regex, output: &[u8]) -> Vec<u8> {
    // Group 0 is the whole match.
    let first_group = if pattern.captures_len() > 1 { 1 } else { 0 };
    let mut lines = Vec::new();
    for found in pattern.captures_iter(output) {
        let groups = found.iter().skip(first_group).flatten();
        let words: Vec<&[u8]> = groups.map(|group| group.as_bytes()).collect();
        lines.extend(words.join(&b' '));
        lines.push(b'\n');
    }
    lines
}

/// Adds one more group of alternatives: the expected output, and those that the case also accepts.
fn with_own_alternatives<'a>(comparison: &'a Comparison, expected: &[u8]) -> Cow<'a, Comparison> {
    if comparison.own_alternatives.is_empty() {
        return Cow::Borrowed(comparison);
    }
    let others = comparison.own_alternatives.iter().map(String::as_bytes);
    let mut group = Vec::new();
    for output in [expected].into_iter().chain(others) {
        let part = compared_part(output, comparison);
        // An output of which nothing is picked must not make silence a right answer.
        if part.is_empty() && !output.is_empty() {
            continue;
        }
        // Alternatives are texts, so an output that is not UTF-8 cannot be one.
        if let Ok(text) = String::from_utf8(part.into_owned()) {
            group.push(text);
        }
    }
    let mut comparison = comparison.clone();
    comparison.alternatives.push(group);
    Cow::Owned(comparison)
}

/// Tells why there was nothing to compare: `pick` matched nothing, the answer went to stderr, or
/// nothing was printed.
fn hint_for_no_output(expected: &[u8], run: &Run, tolerance: &Tolerance) -> Hint {
    if !run.stdout().trim_ascii().is_empty() {
        Hint::NothingPicked
    } else if same(expected, &run.stderr, &tolerance.loose()) {
        Hint::OnStderr
    } else {
        Hint::NoOutput
    }
}

/// Returns the difference between the outputs as a terminal would show them, with the input typed
/// in.
fn as_dialogues(
    stdin: &[u8],
    expected: &Transcript,
    actual: &Transcript,
    tolerance: &Tolerance,
) -> Option<Difference> {
    let wanted = expected.stdout.as_ref()?;
    let printed = actual.stdout.as_ref()?;
    let offsets = first_difference(wanted, printed, tolerance)?;

    let mut expected_reads = expected.reads.clone();
    let mut actual_reads = actual.reads.clone();
    // Where a program's own reads are unknown, the reference's hold up to the first difference.
    if actual_reads.is_empty() {
        expected_reads.retain(|&read| read <= offsets.expected.min(offsets.actual));
        actual_reads = expected_reads.clone();
    }
    let mut wanted = Marked::dialogue(wanted, offsets.expected, stdin, &expected_reads);
    let mut printed = Marked::dialogue(printed, offsets.actual, stdin, &actual_reads);

    // A line that was read at another point makes the dialogues differ before the outputs do.
    if let Some(offsets) = first_difference(&wanted.text, &printed.text, tolerance) {
        wanted.offset = offsets.expected;
        printed.offset = offsets.actual;
    }
    Some(difference(Part::Stdout, &wanted, &printed, tolerance))
}

#[cfg(test)]
mod tests {
    use super::picked_parts;
    use regex::bytes::Regex;

    #[test]
    fn groups_are_picked_without_the_text_around_them() {
        let output = b"sum: 3 of 4\nsum: 5 of 6\n";
        let whole = Regex::new(r"\d of \d").unwrap();
        let groups = Regex::new(r"(\d) of (\d)").unwrap();
        assert_eq!(picked_parts(&whole, output), b"3 of 4\n5 of 6\n");
        assert_eq!(picked_parts(&groups, output), b"3 4\n5 6\n");
    }
}
