//! Keys that could have no effect beside others. Each is a mistake, so that none is ignored
//! silently.

use crate::model::{Mistake, Recipe, text::has_word};
use crate::pack::keys::{CaseTable, RuleKeys};
use crate::reader::{Document, Spans};
use std::sync::Arc;

/// Keys that only a drawn case can use.
const NEED_COUNT: [&str; 2] = ["keep", "setup"];
/// Keys that a case with `pairs` cannot have, since the files give its names and texts.
const NOT_WITH_PAIRS: [&str; 5] = ["id", "count", "stdin", "stdout", "generator"];
/// A doctest is its own statements and answers, with its own rules for comparing them.
const NOT_WITH_DOCTEST: [&str; 8] = [
    "calls",
    "code",
    "stdout",
    "pairs",
    "count",
    "also",
    "compare_by",
    "pick",
];
const ONE_CASE_EACH: &str = "give each a case of its own";

/// Checks the keys of one case against each other.
pub fn check_case_keys(case: &CaseTable, document: &mut Document) {
    let spans = &case.spans;
    for key in NEED_COUNT {
        if spans.has(key) && !spans.has("count") {
            let mistake = Mistake::new(format!("`{key}` needs `count`")).help("add count = 10");
            document.report(spans.of(key), mistake);
        }
    }
    check_pairs_keys(case, document);
    refuse_beside("doctest", &NOT_WITH_DOCTEST, ONE_CASE_EACH, spans, document);
    if spans.has("also") && (!spans.has("stdout") || spans.has("count")) {
        let mistake = Mistake::new("`also` needs a fixed `stdout` to stand beside");
        document.report(spans.of("also"), mistake);
    }
    refuse_beside("calls", &["code"], ONE_CASE_EACH, spans, document);
    if case.rules.compare_stdout == Some(false) && has_given_output(spans) {
        let mistake = Mistake::new("the output is given, so it is compared")
            .help("remove one of the two keys");
        document.report(spans.of("compare_stdout"), mistake);
    }
    if spans.has("generator") && spans.has("stdin") && !uses_generated(case) {
        let mistake = Mistake::new("the generator's output would replace this `stdin`")
            .help("remove it, or use {{ generated }} in it");
        document.report(spans.of("stdin"), mistake);
    }
}

/// Reports each of the `others` that a case has together with this key.
fn refuse_beside(key: &str, others: &[&str], help: &str, spans: &Spans, document: &mut Document) {
    for other in others {
        if spans.has(key) && spans.has(other) {
            let mistake = Mistake::new(format!("`{other}` does not go with `{key}`")).help(help);
            document.report(spans.of(other), mistake);
        }
    }
}

fn check_pairs_keys(case: &CaseTable, document: &mut Document) {
    let spans = &case.spans;
    let help = "the files give each case's name and texts";
    refuse_beside("pairs", &NOT_WITH_PAIRS, help, spans, document);
    if case.exact_bytes == Some(true) && !spans.has("pairs") {
        let mistake = Mistake::new("`exact_bytes` needs `pairs`")
            .help("texts written here are always taken as they are");
        document.report(spans.of("exact_bytes"), mistake);
    }
}

fn has_given_output(spans: &Spans) -> bool {
    spans.has("stdout") || spans.has("pairs")
}

/// Whether any of the case's templates takes the generator's output.
fn uses_generated(case: &CaseTable) -> bool {
    let mut templates: Vec<&String> = Vec::new();
    let optional_texts = [
        &case.setup,
        &case.stdin,
        &case.calls,
        &case.code,
        &case.stdout,
    ];
    templates.extend(optional_texts.into_iter().flatten());
    templates.extend(case.args.iter().flatten());
    for files in case.fixtures.iter().chain(&case.expected_files) {
        templates.extend(files.values());
    }
    templates.iter().any(|text| has_word(text, "generated"))
}

/// Checks that each rule of one level of the file is of use to some case under it.
pub fn check_rules_are_used(keys: &RuleKeys, recipes: &[Arc<Recipe>], document: &mut Document) {
    // A level without cases has been reported already.
    if recipes.is_empty() {
        return;
    }
    check_rules_for_calls(keys, recipes, document);
    check_rules_for_output(keys, recipes, document);
    check_rules_for_checkers(keys, recipes, document);
}

fn check_rules_for_checkers(keys: &RuleKeys, recipes: &[Arc<Recipe>], document: &mut Document) {
    let spans = &keys.spans;
    if names_a_program(&keys.judge) && names_a_program(&keys.checker) {
        let mistake = Mistake::new("`checker` does not go with `judge`").help("keep one");
        document.report(spans.of("checker"), mistake);
    }
    let checked = recipes.iter().filter(|it| it.kind.has_checker()).count();
    if spans.has("checker_args") && checked == 0 {
        document.report(
            spans.of("checker_args"),
            Mistake::new("`checker_args` needs a `checker`"),
        );
    }
    for key in ["compare_by", "also"] {
        if spans.has(key) && checked == recipes.len() {
            let mistake = Mistake::new(format!("the checker decides, so `{key}` has no effect"));
            document.report(spans.of(key), mistake);
        }
    }
}

/// An empty path only switches off that of a level above.
fn names_a_program(path: &Option<String>) -> bool {
    path.as_ref().is_some_and(|it| !it.is_empty())
}

/// Reports an `exit_code` where every case has calls, and `keeps_arguments` where none has.
fn check_rules_for_calls(keys: &RuleKeys, recipes: &[Arc<Recipe>], document: &mut Document) {
    let all_have_calls = recipes.iter().all(|recipe| recipe.has_calls());
    if keys.exit_code.is_some_and(|code| code != 0) && all_have_calls {
        let mistake = Mistake::new("`exit_code` does not go with `calls`")
            .help("a function returns a value, or raises");
        document.report(keys.spans.of("exit_code"), mistake);
    }
    let any_has_calls = recipes.iter().any(|recipe| recipe.has_calls());
    if keys.after_main == Some(true) && !recipes.iter().any(|recipe| recipe.has_code()) {
        document.report(
            keys.spans.of("after_main"),
            Mistake::new("`after_main` needs `code`"),
        );
    }
    if keys.keeps_arguments == Some(true) && !any_has_calls {
        let mistake = Mistake::new("`keeps_arguments` needs `calls`")
            .help("move it to the cases that call functions");
        document.report(keys.spans.of("keeps_arguments"), mistake);
    }
}

fn check_rules_for_output(keys: &RuleKeys, recipes: &[Arc<Recipe>], document: &mut Document) {
    let any_compares_stdout = recipes.iter().any(|recipe| compares_stdout(recipe));
    // A `pick` that is empty, or that every case switches off, is in force nowhere.
    let any_picks = recipes.iter().any(|it| it.kind.comparison().pick.is_some());
    if keys.pick.is_some() && any_picks && !any_compares_stdout {
        let mistake = Mistake::new("`pick` is about stdout, which is not compared here")
            .help("add compare_stdout = true");
        document.report(keys.spans.of("pick"), mistake);
    }
    if keys.spans.has("compare_by") && !any_compares_stdout {
        let mistake = Mistake::new("`compare_by` is about stdout, which is not compared here")
            .help("add compare_stdout = true");
        document.report(keys.spans.of("compare_by"), mistake);
    }
    // A given output joins the case's own alternatives, so beside it one is enough.
    let joins_given_output = has_given_output(&keys.spans) && any_compares_stdout;
    if matches!(keys.alternatives.as_deref(), Some([_])) && !joins_given_output {
        let mistake = Mistake::new("one alternative has nothing to be the same as")
            .help("list the expected answer too");
        document.report(keys.spans.of("alternatives"), mistake);
    }
}

fn compares_stdout(recipe: &Recipe) -> bool {
    recipe.kind.comparison().includes_stdout
        || recipe.script.stdout.is_some()
        || recipe.kind.is_judged()
}
