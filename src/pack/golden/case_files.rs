//! One recorded case as plain files, each called `CRITERION/CASE.PART`.
//!
//! | Part | Holds |
//! |---|---|
//! | `stdin`, `stdout` | The bytes themselves |
//! | `args` | A list of strings, in Python's notation |
//! | `session` | The calls with their answers |
//! | `code` | The statements that run in place of `main` |
//! | `tests` | A suite's tests, one on each line |
//! | `reads` | A list of how much had been printed when each line was read |
//! | `fixtures/NAME` | The case's own fixtures |
//! | `files/NAME` | What the program is to write |
//!
//! A part that the case lacks has no file.

use crate::calls::{Value, parse_session, parse_value, write_session};
use crate::model::{Blob, Case, Example, Files, Input, Recipe, Transcript, prefixed, under};

/// Picks, out of an exercise's goldens, the files of this recipe's cases.
pub fn files_of(goldens: &Files, recipe: &Recipe) -> Files {
    let mut files = Files::new();
    for id in recipe.case_ids() {
        let prefix = prefix_of(recipe, &id);
        files.extend(prefixed(under(goldens, &prefix), &prefix));
    }
    files
}

/// Turns a case into its files, by their paths in `golden/`.
pub fn encode(case: &Case) -> Files {
    let input = &case.input;
    let expected = &case.expected;
    let mut parts = Files::new();
    if !input.stdin.is_empty() {
        parts.insert("stdin".into(), input.stdin.clone());
    }
    if !input.args.is_empty() {
        let args = input.args.iter().cloned().map(Value::Str);
        parts.insert("args".into(), write_list(args));
    }
    if case.has_calls() {
        let session = write_session(&input.calls, &expected.answers);
        parts.insert("session".into(), session.into());
    }
    if case.has_code() {
        parts.insert("code".into(), input.code.as_str().into());
    }
    if let Some(stdout) = &expected.stdout {
        parts.insert("stdout".into(), stdout.clone());
    }
    if !expected.tests.is_empty() {
        parts.insert("tests".into(), (expected.tests.join("\n") + "\n").into());
    }
    if !expected.reads.is_empty() {
        let reads = expected
            .reads
            .iter()
            .map(|offset| Value::Int(offset.to_string()));
        parts.insert("reads".into(), write_list(reads));
    }
    parts.extend(prefixed(own_fixtures(case), "fixtures/"));
    parts.extend(prefixed(expected.files.clone(), "files/"));
    prefixed(parts, &prefix_of(&case.recipe, &case.id))
}

/// Reads back the case of `recipe` that is called `id`. Fails only if its session cannot be read;
/// any other damage shows in the manifest's fingerprint of the files.
pub fn decode(goldens: &Files, recipe: &Recipe, id: &str) -> Result<Example, String> {
    let parts = under(goldens, &prefix_of(recipe, id));
    let session = parse_session(&part_or_empty(&parts, "session").text())?;
    let args = list_or_empty(&part_or_empty(&parts, "args"));
    let reads = list_or_empty(&part_or_empty(&parts, "reads"));
    let mut fixtures = recipe.shared_fixtures.clone();
    fixtures.extend(under(&parts, "fixtures/"));
    Ok(Example {
        input: Input {
            stdin: part_or_empty(&parts, "stdin"),
            args: args.iter().filter_map(as_string).collect(),
            calls: session.statements,
            code: part_or_empty(&parts, "code").text().into(),
            test: String::new(),
            fixtures,
        },
        expected: Transcript {
            stdout: parts.get("stdout").cloned(),
            answers: session.answers,
            files: under(&parts, "files/"),
            tests: part_or_empty(&parts, "tests")
                .text()
                .lines()
                .map(String::from)
                .collect(),
            reads: reads.iter().filter_map(as_offset).collect(),
        },
    })
}

fn prefix_of(recipe: &Recipe, case_id: &str) -> String {
    format!("{}/{case_id}.", recipe.criterion)
}

/// Returns the fixtures that the case itself declares. The shared ones are in the exercise's
/// `fixtures/` already, and are not copied for every case.
fn own_fixtures(case: &Case) -> Files {
    let mut fixtures = case.input.fixtures.clone();
    fixtures.retain(|name, _| case.recipe.script.fixtures.contains_key(name));
    fixtures
}

fn part_or_empty(parts: &Files, name: &str) -> Blob {
    parts.get(name).cloned().unwrap_or_default()
}

fn write_list(items: impl Iterator<Item = Value>) -> Blob {
    format!("{}\n", Value::List(items.collect())).into()
}

fn list_or_empty(data: &Blob) -> Vec<Value> {
    match parse_value(&data.text()) {
        Ok(list) => list.items().to_vec(),
        Err(_) => Vec::new(),
    }
}

fn as_string(item: &Value) -> Option<String> {
    item.as_str().map(String::from)
}

fn as_offset(item: &Value) -> Option<usize> {
    item.as_int()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::{Case, Files, Input, decode, encode};
    use std::sync::Arc;

    #[test]
    fn a_case_is_read_back_from_a_file_for_each_part_that_it_has() {
        let mut case = Case::bare(Input {
            args: vec!["it's".into()],
            fixtures: Files::from([("shared.txt".into(), "1".into())]),
            ..Input::default()
        });
        case.id = "one".into();
        case.expected.stdout = Some("".into());
        case.expected.reads = vec![0, 6];
        let recipe = Arc::make_mut(&mut case.recipe);
        recipe.criterion = "sum".into();
        recipe.shared_fixtures = case.input.fixtures.clone();

        let files = encode(&case);
        let names: Vec<&String> = files.keys().collect();
        assert_eq!(names, ["sum/one.args", "sum/one.reads", "sum/one.stdout"]);
        let example = decode(&files, &case.recipe, "one").unwrap();
        assert_eq!(example.input, case.input);
        assert_eq!(example.expected, case.expected);
    }
}
