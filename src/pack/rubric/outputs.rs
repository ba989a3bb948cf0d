//! The outputs that a case accepts: its entries of `also`, and what `compare_by` asks of each.

use super::inherited::{EXIT_CODES, apply_likeness};
use crate::model::{Accepted, Comparison, Conduct, Matching, Mistake};
use crate::pack::{
    checks::{check_range, compile_pattern},
    keys::{AlsoTable, CaseTable},
};
use crate::reader::Document;

pub fn read_also(
    case: &CaseTable,
    comparison: &Comparison,
    conduct: &Conduct,
    document: &mut Document,
) -> Vec<Accepted> {
    let mut accepted = Vec::new();
    for entry in case.also.iter().flatten() {
        match (&entry.stdout, entry.exit_code) {
            (Some(text), None) => accepted.push(output(text, entry, case, comparison, document)),
            (None, Some(code)) if conduct.any_exit_code => {
                check_range("exit_code", Some(code), EXIT_CODES, &entry.spans, document);
                accepted.push(Accepted::ExitCode(code));
            }
            (None, Some(_)) => {
                let mistake =
                    Mistake::new("any other exit code is a crash before `also` is looked at")
                        .help("add any_exit_code = true to the case");
                document.report(entry.spans.of("exit_code"), mistake);
            }
            _ => {
                let mistake = Mistake::new("an entry of `also` has either `stdout` or `exit_code`");
                document.report(case.spans.of("also"), mistake);
            }
        }
    }
    accepted
}

fn output(
    text: &str,
    entry: &AlsoTable,
    case: &CaseTable,
    of_the_case: &Comparison,
    document: &mut Document,
) -> Accepted {
    let mut own = of_the_case.clone();
    apply_likeness(&mut own, &entry.likeness, document);
    check_matching(&own, case, Some(text), document);
    Accepted::Output {
        text: text.into(),
        matching: own.matching,
        tolerance: own.tolerance,
    }
}

/// Checks that an expected output can be compared as the case asks.
pub fn check_matching(
    comparison: &Comparison,
    case: &CaseTable,
    expected: Option<&str>,
    document: &mut Document,
) {
    if comparison.matching != Matching::Regex || !comparison.includes_stdout {
        return;
    }
    let span = case.spans.of("stdout");
    match expected {
        Some(pattern) if case.count.is_none() && comparison.pick.is_none() => {
            for pattern in comparison
                .own_alternatives
                .iter()
                .map(String::as_str)
                .chain([pattern])
            {
                compile_pattern(pattern, span.clone(), document);
            }
        }
        _ => {
            let mistake =
                Mistake::new("a case that is compared by regex needs a pattern of its own")
                    .help("write it in `stdout`, with no `count`, `pairs` or `pick`");
            document.report(span, mistake);
        }
    }
}
