//! Imports a file of cases for Moodle's Virtual Programming Lab.

use super::{
    draft::{DraftCase, DraftCriterion, Drafted, Expectation, Remark, unless_blank},
    neighbours::draft_around,
    origin::Origin,
    posix::from_posix,
    vpl_tags::{Written, read_cases},
};
use crate::model::{Ignore, Matching, Points, text::is_a_numeral};
use itertools::Itertools;
use std::path::Path;

/// What VPL grades out of, unless the course says otherwise.
const USUAL_POINTS: usize = 10;
/// Unless they are empty, these replace VPL's own.
const SCRIPTS: [&str; 2] = ["vpl_evaluate.sh", "vpl_run.sh"];
const RELATIVE_ERROR: f64 = 0.0001;

pub fn import(file: &Path, text: &str, origin: &Origin) -> Drafted {
    let written = read_cases(text).map_err(|reason| Remark::new(file, reason))?;
    let points = origin.points.unwrap_or(Points::whole(USUAL_POINTS));
    let mut draft = draft_around(file, origin);
    for script in SCRIPTS.map(|name| file.with_file_name(name)) {
        if origin
            .text(&script)
            .is_ok_and(|text| !text.trim().is_empty())
        {
            draft.leave_out(
                &script,
                "a script of your own, which may grade in another way",
            );
        }
    }
    let mut cases = Vec::new();
    for (index, case) in written.iter().enumerate() {
        let number = index + 1;
        match converted(case, points) {
            Ok(converted) => cases.push(converted),
            Err(reason) => draft.leave_out(file, format!("case {number}: {reason}")),
        }
        if !case.message.is_empty() {
            let reason = format!(
                "case {number} is hidden, but without its message: {}",
                case.message
            );
            draft.leave_out(file, reason);
        }
    }
    if written.iter().any(|case| case.has_other_messages) {
        draft.leave_out(
            file,
            "its messages for a pass, a timeout, an exit code or the end",
        );
    }
    draft.limits.cpu_seconds = written
        .iter()
        .filter_map(|case| case.seconds)
        .reduce(f64::max);
    if !written.iter().map(|case| case.seconds).all_equal() {
        draft.leave_out(
            file,
            "its cases have different limits on time, and all get the longest",
        );
    }
    let mut reductions = written.iter().flat_map(|case| &case.reduction);
    if origin.points.is_none() && reductions.any(|it| !it.ends_with('%')) {
        draft.note(
            file,
            format!("its reductions are taken to be out of {points}; if not, use --points"),
        );
    }
    draft.criteria = vec![DraftCriterion::by_deductions(points, cases)];
    draft.unless_empty()
}

fn converted(case: &Written, points: Points) -> Result<DraftCase, String> {
    if !case.program.is_empty() {
        return Err(format!("it runs a program of its own, {}", case.program));
    }
    if !case.variation.is_empty() {
        return Err(format!("it is only for the variation {}", case.variation));
    }
    let mut converted = DraftCase {
        name: case.name.clone(),
        // With a message, VPL shows neither the input nor the output.
        hidden: !case.message.is_empty(),
        deduction: case
            .reduction
            .as_ref()
            .map(|it| deduction(it, points))
            .transpose()?,
        args: arguments(&case.arguments),
        stdin: unless_blank(&case.input),
        ..DraftCase::default()
    };
    let mut outputs: Vec<Expectation> = case
        .outputs
        .iter()
        .map(|it| expectation(it))
        .collect::<Result<_, _>>()?;
    // The others inherit the first one's keys, so it must not be the one with a margin.
    outputs.sort_by_key(|it| it.relative_error.is_some());
    if outputs.is_empty() {
        let code = case
            .exit_code
            .map(i32::saturating_abs)
            .filter(|&code| code != 0);
        converted.expected.exit_code = Some(code.ok_or("it expects no output")?);
        converted.compare_stdout = Some(false);
        return Ok(converted);
    }
    converted.expected = outputs.remove(0);
    converted
        .expected
        .compare_by
        .take_if(|it| *it == Matching::Text);
    converted.also = outputs;
    match case.exit_code {
        Some(code @ ..0) => converted.expected.exit_code = Some(code.saturating_abs()),
        Some(code) => converted.also.push(Expectation {
            exit_code: Some(code),
            ..Expectation::default()
        }),
        None => {}
    }
    converted.any_exit_code = converted.expected.exit_code.is_none();
    Ok(converted)
}

fn deduction(written: &str, points: Points) -> Result<Points, String> {
    // VPL reads as far as the number goes, so `1,5` is 1.
    let digits = written
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .next();
    let number = digits.and_then(|it| it.parse().ok());
    match number.and_then(Points::nearest_to) {
        Some(percent) if written.ends_with('%') => Ok(points.percent(percent)),
        Some(points) => Ok(points),
        None => Err(format!(
            "its grade reduction, `{written}`, is not a number of points"
        )),
    }
}

/// Splits at spaces. An argument that starts with a quote runs to the next one, with no escapes.
fn arguments(line: &str) -> Vec<String> {
    let mut arguments = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let end = if first == '"' || first == '\'' {
            first
        } else {
            ' '
        };
        rest = rest.strip_prefix(end).unwrap_or(rest);
        let (argument, after) = rest.split_once(end).unwrap_or((rest, ""));
        arguments.push(argument.into());
        rest = after.trim_start_matches(' ');
    }
    arguments
}

/// The look of an expected output decides how it is compared.
fn expectation(output: &str) -> Result<Expectation, String> {
    let trimmed = output.trim_ascii();
    if let Some(text) = between("\"", trimmed) {
        return Ok(exactly(text, Matching::Text));
    }
    if let Some(text) = between("*\"", trimmed).filter(|it| !it.is_empty()) {
        return Ok(exactly(text, Matching::Ending));
    }
    if trimmed.len() > 2
        && let Some((posix, flags)) = trimmed.strip_prefix('/').and_then(|it| it.rsplit_once('/'))
    {
        return by_regex(posix, flags);
    }
    let numbers = output.replace('*', " ");
    if numbers.split_ascii_whitespace().all(is_a_numeral) {
        let matching = if trimmed.starts_with('*') {
            Matching::FinalNumbers
        } else {
            Matching::Numbers
        };
        let mut expectation = compared_by(matching, numbers.trim_ascii());
        expectation.relative_error = Some(RELATIVE_ERROR);
        return Ok(expectation);
    }
    let mut expectation = compared_by(Matching::FinalWords, trimmed);
    expectation.ignore.push(Ignore::AsciiCase);
    Ok(expectation)
}

fn between<'a>(opening: &str, text: &'a str) -> Option<&'a str> {
    text.strip_prefix(opening)?.strip_suffix('"')
}

fn compared_by(matching: Matching, text: &str) -> Expectation {
    Expectation {
        stdout: Some(text.into()),
        compare_by: Some(matching),
        ignore: vec![Ignore::CarriageReturns],
        ..Expectation::default()
    }
}

fn exactly(text: &str, matching: Matching) -> Expectation {
    let mut expectation = compared_by(matching, text);
    if !text.is_empty() && !text.ends_with('\n') {
        expectation.ignore.push(Ignore::FinalNewline);
    }
    expectation
}

fn by_regex(posix: &str, flags: &str) -> Result<Expectation, String> {
    if !flags.chars().all(|flag| "im ".contains(flag)) {
        return Err(format!(
            "its regular expression has the flags `{flags}`, and VPL knows only i and m"
        ));
    }
    match from_posix(posix, flags.contains('i'), flags.contains('m')) {
        Ok(pattern) => Ok(compared_by(Matching::Regex, &pattern)),
        Err(cause) => Err(format!("its regular expression cannot be used, as {cause}")),
    }
}

#[cfg(test)]
mod tests {
    use super::{arguments, expectation};
    use crate::model::Matching;

    #[test]
    fn an_output_picks_its_own_comparison() {
        let looks = [
            (" \"a\" ", Matching::Text),
            ("*\"a\"", Matching::Ending),
            ("/a/i", Matching::Regex),
            ("", Matching::Numbers),
            ("* 1 2.5", Matching::FinalNumbers),
            ("1, 2", Matching::FinalWords),
        ];
        for (output, matching) in looks {
            assert_eq!(
                expectation(output).unwrap().compare_by,
                Some(matching),
                "{output}"
            );
        }
    }

    #[test]
    fn quotes_keep_an_argument_together() {
        assert_eq!(
            arguments(r#"a  "b c" 'd"' "" e\"#),
            ["a", "b c", "d\"", "", "e\\"]
        );
    }
}
