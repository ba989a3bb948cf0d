//! Makes the recipe of one `[[criterion.case]]` or, if it has `pairs`, a recipe for each pair.

use super::{inherited::Inherited, kind::settle, resources::Resources, suite::read_suite};
use crate::calls::{doctest_examples, write_doctest, write_doctest_statements};
use crate::model::{
    Blob, Files, Kind, Mistake, Recipe, Result, Scoring, Script, Worth, stem, text::is_match,
};
use crate::pack::{
    checks::{check_file_names, check_range, compile_pattern, required_id},
    keys::CaseTable,
    pairs::{self, PairDecoding},
};
use crate::reader::Document;
use std::collections::BTreeMap;

const MAX_COUNT: usize = 10_000;

/// A tag that draws, such as `{{ int(`, or one that starts with `{% set` or `{% for`.
const TEMPLATE_TAG: &str =
    r"\{\{-? *\(?(ints?|floats?|choice|sample|shuffle|word)\(|\{%-? *(set|for) ";

pub fn read_recipes(
    case: &CaseTable,
    criterion: &str,
    above: &Inherited,
    resources: &Resources,
    document: &mut Document,
) -> Result<Vec<Recipe>> {
    let mut recipe = unnamed_recipe(case, criterion, above, resources, document);
    if let Some(path) = &case.pairs {
        return recipes_of_pairs(path, case, &recipe, resources, document);
    }
    recipe.id = match (&case.id, &case.suite) {
        (None, Some(path)) => stem(path).replace(|c: char| !c.is_alphanumeric(), "_"),
        _ => required_id(case.id.as_deref(), &case.spans, document),
    };
    Ok(vec![recipe])
}

/// Builds all of the recipe but its id, which a pair takes from its files.
fn unnamed_recipe(
    case: &CaseTable,
    criterion: &str,
    above: &Inherited,
    resources: &Resources,
    document: &mut Document,
) -> Recipe {
    let spans = &case.spans;
    let rules = above.with_rules(&case.rules, resources, document);
    let script = script_of(case, document);
    let worth = worth_of(case, &rules, document);
    check_drawing(case, &script, resources, document);
    let kind = match &case.suite {
        Some(path) => Kind::Suite(read_suite(path, case, resources, document)),
        None => settle(rules, case, &script, document),
    };
    let keep = case.keep.as_deref();
    Recipe {
        criterion: criterion.into(),
        id: String::new(),
        kind,
        // A count out of range is reported, but the checks that follow still list its cases.
        count: case.count.map(|count| count.clamp(1, MAX_COUNT)),
        hidden: case.hidden.unwrap_or(false),
        worth,
        script,
        shared_fixtures: resources.fixtures.clone(),
        setup: case.setup.clone().unwrap_or_default(),
        generator: case.generator.clone(),
        keep: keep.and_then(|pattern| compile_pattern(pattern, spans.of("keep"), document)),
        answer_file: None,
        place: Some(document.place(spans.of("id"))),
    }
}

fn script_of(case: &CaseTable, document: &mut Document) -> Script {
    let fixtures = files_of(&case.fixtures);
    let files = files_of(&case.expected_files);
    check_file_names(fixtures.keys(), case.spans.of("fixtures"), document);
    check_file_names(files.keys(), case.spans.of("expected_files"), document);
    let mut script = Script {
        stdin: case.stdin.as_deref().unwrap_or_default().into(),
        args: case.args.clone().unwrap_or_default(),
        calls: case.calls.clone().unwrap_or_default(),
        code: case.code.clone().unwrap_or_default(),
        fixtures,
        stdout: case.stdout.as_ref().map(Blob::from),
        files,
    };
    if let Some(text) = &case.doctest {
        let examples = doctest_examples(text);
        if examples.is_empty() {
            let mistake = Mistake::new("this doctest has no example").help("start one with `>>> `");
            document.report(case.spans.of("doctest"), mistake);
        }
        script.code = write_doctest_statements(&examples);
        script.stdout = Some(write_doctest(&examples).into());
    }
    script
}

fn worth_of(case: &CaseTable, rules: &Inherited, document: &mut Document) -> Worth {
    let (key, worth) = match (case.weight, rules.deduction) {
        (Some(weight), _) => ("weight", Worth::Weight(weight)),
        (None, Some(points)) => ("deduction", Worth::Deduction(points)),
        (None, None) => return Worth::default(),
    };
    let rival = if rules.scoring == Scoring::All {
        "scoring = \"all\""
    } else if case.weight.is_some() && case.rules.deduction.is_some() {
        "`deduction`"
    } else {
        return worth;
    };
    let mistake =
        Mistake::new(format!("`{key}` does not go with {rival}")).help("remove one of the two");
    document.report(case.spans.of(key), mistake);
    worth
}

fn files_of(texts: &Option<BTreeMap<String, String>>) -> Files {
    let mut files = Files::new();
    for (name, text) in texts.iter().flatten() {
        files.insert(name.clone(), text.into());
    }
    files
}

/// Checks the keys that make a case a drawn one.
fn check_drawing(
    case: &CaseTable,
    script: &Script,
    resources: &Resources,
    document: &mut Document,
) {
    let spans = &case.spans;
    if let Some(path) = &case.generator {
        resources.check_in_programs(path, spans.of("generator"), document);
    }
    check_range("count", case.count, 1..=MAX_COUNT, spans, document);
    if !spans.has("count") && looks_drawn(script) {
        let mistake =
            Mistake::new("this case has a template but no `count`").help("add count = 10");
        document.report(spans.of("id"), mistake);
    }
}

/// Whether the stdin, the calls or the code hold a template's tag. Such a tag means a forgotten `count` far
/// more often than it is real input.
fn looks_drawn(script: &Script) -> bool {
    let texts = [&*script.stdin.text(), &script.calls, &script.code];
    texts.iter().any(|text| is_match(TEMPLATE_TAG, text))
}

fn recipes_of_pairs(
    path: &str,
    case: &CaseTable,
    base_recipe: &Recipe,
    resources: &Resources,
    document: &mut Document,
) -> Result<Vec<Recipe>> {
    let decoding = if case.exact_bytes == Some(true) {
        PairDecoding::Exact
    } else {
        PairDecoding::Cleaned
    };
    let recipes = pairs::read(&resources.folder.join(path), decoding, base_recipe)?;
    if recipes.is_empty() {
        let mistake = Mistake::new(format!("no .in files in `{path}`"))
            .help("the path is relative to this file");
        document.report(case.spans.of("pairs"), mistake);
    }
    Ok(recipes)
}

#[cfg(test)]
mod tests {
    use super::{Script, looks_drawn};

    fn with_stdin(stdin: &str) -> Script {
        Script {
            stdin: stdin.into(),
            ..Script::default()
        }
    }

    #[test]
    fn braces_look_like_a_template_only_if_they_draw_set_or_loop() {
        assert!(looks_drawn(&with_stdin("{{ int(1, 9) }}")));
        assert!(looks_drawn(&with_stdin("{%- for row in rows %}")));
        assert!(!looks_drawn(&with_stdin("{{1, 2}, {3, 4}}")));
        assert!(!looks_drawn(&with_stdin("Hello, {{ name }}")));
    }
}
