//! Settles the keys in force for one case into one `Kind`.
//!
//! To add a kind of case, give the model's `Kind` a variant and `keys.rs` the key that asks for it.
//! Then add a branch to `settle`, with a function that builds the variant and refuses the keys that
//! do not go with it.

use super::{
    inherited::Inherited,
    outputs::{check_matching, read_also},
    rule::{is_a_rule, rule_case},
};
use crate::model::{Blob, Comparison, JudgedCase, Kind, Mistake, Protocol, Script, TranscriptCase};
use crate::pack::keys::CaseTable;
use crate::reader::Document;

/// Builds a case's `Kind`, and reports the keys that do not go with it. `rules` include the case's
/// own keys, and `script` holds its texts.
pub fn settle(
    rules: Inherited,
    case: &CaseTable,
    script: &Script,
    document: &mut Document,
) -> Kind {
    if is_a_rule(case) {
        return Kind::Rule(rule_case(case, document));
    }
    let kind = if let Some(judge) = rules.judge.clone() {
        Kind::Judged(judged_case(judge, rules, case, script, document))
    } else if let Some(checker) = rules.checker.clone() {
        Kind::Judged(checked_case(checker, rules, case, script, document))
    } else {
        Kind::Transcript(transcript_case(rules, case, script, document))
    };
    check_compares_something(&kind, case, script, document);
    kind
}

fn transcript_case(
    rules: Inherited,
    case: &CaseTable,
    script: &Script,
    document: &mut Document,
) -> TranscriptCase {
    refuse_watch(&rules, case, document);
    let mut comparison = comparison_of(&rules, case, script);
    check_matching(
        &comparison,
        case,
        script.stdout.as_ref().map(Blob::text).as_deref(),
        document,
    );
    comparison.also = read_also(case, &comparison, &rules.conduct, document);
    TranscriptCase {
        comparison,
        conduct: rules.conduct,
    }
}

fn refuse_watch(rules: &Inherited, case: &CaseTable, document: &mut Document) {
    if !rules.watch.is_empty() {
        let mistake = Mistake::new("`watch` needs a `judge` to tell")
            .help("to require a call, use must_call");
        document.report(case.spans.of("watch"), mistake);
    }
}

fn checked_case(
    checker: String,
    rules: Inherited,
    case: &CaseTable,
    script: &Script,
    document: &mut Document,
) -> JudgedCase {
    refuse_watch(&rules, case, document);
    let comparison = comparison_of(&rules, case, script);
    if !script.calls.is_empty() || !comparison.output_files.is_empty() || case.doctest.is_some() {
        let mistake = Mistake::new("a checker sees only what a program prints")
            .help("use a judge, or set checker = \"\" here");
        document.report(case.spans.of("checker"), mistake);
    }
    JudgedCase {
        judge: checker,
        protocol: Protocol::Checker(rules.checker_args),
        watch: Vec::new(),
        conduct: rules.conduct,
        comparison,
    }
}

fn judged_case(
    judge: String,
    rules: Inherited,
    case: &CaseTable,
    script: &Script,
    document: &mut Document,
) -> JudgedCase {
    if script.stdout.is_some() || !script.files.is_empty() {
        let mistake = Mistake::new("a judged case has no given output")
            .help("remove it, or set judge = \"\" here");
        document.report(case.spans.of("stdout"), mistake);
    }
    JudgedCase {
        judge,
        protocol: Protocol::Judge,
        comparison: comparison_of(&rules, case, script),
        watch: rules.watch,
        conduct: rules.conduct,
    }
}

/// Returns the inherited comparison, widened to every output that the case gives.
fn comparison_of(rules: &Inherited, case: &CaseTable, script: &Script) -> Comparison {
    let mut comparison = rules.comparison.clone();
    comparison.output_files.extend(script.files.keys().cloned());
    comparison.output_files.sort();
    comparison.output_files.dedup();

    // What a function prints does not count, unless the author says so.
    let wants_stdout = rules.compare_stdout.unwrap_or(script.calls.is_empty());
    comparison.includes_stdout = wants_stdout || script.stdout.is_some();

    // Beside a given output, the case's own alternatives are further outputs that pass.
    if script.stdout.is_some() || case.pairs.is_some() {
        comparison.own_alternatives = case.rules.alternatives.clone().unwrap_or_default();
    }
    comparison
}

/// Reports a case that compares nothing, which a program that does nothing would pass.
fn check_compares_something(
    kind: &Kind,
    case: &CaseTable,
    script: &Script,
    document: &mut Document,
) {
    let comparison = kind.comparison();
    let compares_something = comparison.includes_stdout
        || !comparison.output_files.is_empty()
        || !script.calls.is_empty()
        || kind.conduct().expected_exit_code() != 0;
    if !compares_something {
        let mistake =
            Mistake::new("this case compares nothing").help("add `calls` or `output_files`");
        document.report(case.spans.of("compare_stdout"), mistake);
    }
}
