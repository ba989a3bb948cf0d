//! Keys that could have no effect beside others. Each is an error, so that none is ignored silently.

use super::{
    raw::{CaseTable, RuleKeys},
    reader::Spans,
};
use crate::model::{Recipe, text::has_word};

pub struct Conflict {
    pub key: &'static str,
    pub message: String,
    pub help: &'static str,
}

fn conflict(key: &'static str, message: impl Into<String>, help: &'static str) -> Conflict {
    Conflict {
        key,
        message: message.into(),
        help,
    }
}

/// Among the keys of one case.
pub fn within_a_case(case: &CaseTable) -> Vec<Conflict> {
    let spans = &case.spans;
    let mut found = Vec::new();
    for key in ["keep", "setup"]
        .into_iter()
        .filter(|key| spans.has(key) && !spans.has("count"))
    {
        found.push(conflict(
            key,
            format!("`{key}` needs `count`"),
            "add count = 10",
        ));
    }
    if spans.has("pairs") {
        let given_by_files = ["id", "count", "stdin", "stdout", "generator"];
        for key in given_by_files.into_iter().filter(|key| spans.has(key)) {
            let message = format!("`{key}` does not go with `pairs`");
            found.push(conflict(
                key,
                message,
                "the files give each case's name and texts",
            ));
        }
    } else if case.exact_bytes == Some(true) {
        let help = "texts written here are always taken as they are";
        found.push(conflict("exact_bytes", "`exact_bytes` needs `pairs`", help));
    }
    if case.rules.compare_stdout == Some(false) && has_given_output(spans) {
        let message = "the output is given, so it is compared";
        found.push(conflict(
            "compare_stdout",
            message,
            "remove one of the two keys",
        ));
    }
    if spans.has("generator") && spans.has("stdin") && !uses_generated(case) {
        let message = "the generator's output would replace this `stdin`";
        found.push(conflict(
            "stdin",
            message,
            "remove it, or use {{ generated }} in it",
        ));
    }
    found
}

fn has_given_output(spans: &Spans) -> bool {
    spans.has("stdout") || spans.has("pairs")
}

fn uses_generated(case: &CaseTable) -> bool {
    let singles = [&case.setup, &case.stdin, &case.calls, &case.stdout]
        .into_iter()
        .flatten();
    let tables = case.fixtures.iter().chain(&case.expected_files);
    let files = tables.flat_map(|table| table.values());
    let mut texts = singles.chain(case.args.iter().flatten()).chain(files);
    texts.any(|text| has_word(text, "generated"))
}

/// The keys, at any level of the file, that none of the cases below them can use.
pub fn unused_by<'a>(
    keys: &RuleKeys,
    recipes: impl Iterator<Item = &'a Recipe> + Clone,
) -> Vec<Conflict> {
    let mut found = Vec::new();
    if recipes.clone().next().is_none() {
        return found;
    }
    let any = |test: fn(&Recipe) -> bool| recipes.clone().any(test);
    if keys.exit_code.is_some_and(|code| code != 0) && !any(runs_the_program) {
        let message = "`exit_code` does not go with `calls`";
        found.push(conflict(
            "exit_code",
            message,
            "a function returns a value, or raises",
        ));
    }
    if keys.keeps_arguments == Some(true) && !any(|recipe| !runs_the_program(recipe)) {
        let message = "`keeps_arguments` needs `calls`";
        found.push(conflict(
            "keeps_arguments",
            message,
            "move it to the cases that call functions",
        ));
    }
    if keys.pick.is_some()
        && any(|recipe| recipe.kind.comparison().pick.is_some())
        && !any(compares_stdout)
    {
        let message = "`pick` is about stdout, which is not compared here";
        found.push(conflict("pick", message, "add compare_stdout = true"));
    }
    let is_lone = keys
        .alternatives
        .as_ref()
        .is_some_and(|list| list.len() == 1);
    if is_lone && !(has_given_output(&keys.spans) && any(compares_stdout)) {
        let message = "one alternative has nothing to be the same as";
        found.push(conflict(
            "alternatives",
            message,
            "list the expected answer too",
        ));
    }
    found
}

fn runs_the_program(recipe: &Recipe) -> bool {
    recipe.script.calls.is_empty()
}

fn compares_stdout(recipe: &Recipe) -> bool {
    recipe.kind.comparison().includes_stdout
        || recipe.script.stdout.is_some()
        || recipe.kind.is_judged()
}
