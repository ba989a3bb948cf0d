//! Imports the doctests of a Python module, or of a text file that is about one.

use super::{
    draft::{Draft, DraftCase, DraftCriterion, Drafted, Remark, Solution},
    neighbours::add_python_support,
    origin::{Origin, ending_of, folder_around, name_of, stem_of},
};
use crate::calls::{doctest_examples, write_doctest};
use crate::model::{Files, Grammar, Points, prefixed, text};
use crate::syntax::{
    outline,
    python::{Docstring, docstrings, is_python_2},
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

const OPTIONS: [&str; 4] = [
    "DONT_ACCEPT_TRUE_FOR_1",
    "ELLIPSIS",
    "IGNORE_EXCEPTION_DETAIL",
    "NORMALIZE_WHITESPACE",
];
const FIRST_IMPORT: &str = r"(?m)^\s*>>> (?:from|import) (\w+)";

/// Returns `None` if the file has no example.
pub fn import(file: &Path, text: &str, origin: &Origin) -> Option<Drafted> {
    if doctest_examples(text).is_empty() {
        return None;
    }
    if ending_of(file) == "py" {
        return import_module(file, text, origin);
    }
    let mut draft = Draft::new(file, &stem_of(file));
    draft.criteria = vec![one_point("examples", text)];
    let statement = format!("```\n{}\n```\n", text.trim_end());
    draft.files.insert("statement.md".into(), statement.into());
    add_modules(&mut draft, &[module_tested_by(file, text)], origin);
    Some(Ok(draft))
}

fn import_module(file: &Path, source: &str, origin: &Origin) -> Option<Drafted> {
    if is_python_2(source) {
        return Some(Err(Remark::new(file, "it is in Python 2")));
    }
    let outline = outline(Grammar::Python, source);
    let mut draft = Draft::new(file, &stem_of(file));
    if !outline.parses_cleanly {
        draft.leave_out(
            file,
            "it has a syntax error, so some of its examples may be lost",
        );
    }
    if outline.names.contains("__test__") {
        draft.leave_out(file, "the examples in its `__test__`");
    }
    for mut docstring in with_examples(source) {
        docstring.text = with_options(&docstring.text, &outline.names);
        draft.criteria.push(criterion_of(&docstring));
    }
    if draft.criteria.is_empty() && draft.left_out.is_empty() {
        return None;
    }
    add_modules(&mut draft, &[file.into()], origin);
    Some(draft.unless_empty())
}

/// An option that the module's code names, as in `testmod(optionflags=ELLIPSIS)`, holds for every
/// example.
fn with_options(docstring: &str, names: &BTreeSet<String>) -> String {
    let mut examples = doctest_examples(docstring);
    for option in OPTIONS.iter().filter(|&&option| names.contains(option)) {
        for example in examples.iter_mut().filter(|it| !it.expected.is_empty()) {
            example.turn_on(option);
        }
    }
    write_doctest(&examples)
}

/// That is the first module that the text imports and the folder has, or else its namesake.
fn module_tested_by(file: &Path, text: &str) -> PathBuf {
    let mut names = Vec::new();
    if let Some(import) = text::pattern(FIRST_IMPORT) {
        names.extend(import.captures_iter(text).map(|found| found[1].to_string()));
    }
    let modules = Vec::from_iter(
        names
            .iter()
            .map(|name| file.with_file_name(format!("{name}.py"))),
    );
    let beside = modules.iter().find(|module| module.exists());
    beside
        .or(modules.first())
        .cloned()
        .unwrap_or(file.with_extension("py"))
}

/// Lists the docstrings that have examples.
pub fn with_examples(source: &str) -> Vec<Docstring> {
    let mut found = docstrings(source);
    found.retain(|docstring| !doctest_examples(&docstring.text).is_empty());
    found
}

pub fn criterion_of(docstring: &Docstring) -> DraftCriterion {
    let name = if docstring.name.is_empty() {
        "module"
    } else {
        &docstring.name
    };
    one_point(name, &docstring.text)
}

fn one_point(name: &str, text: &str) -> DraftCriterion {
    DraftCriterion {
        name: name.into(),
        points: Points::ONE,
        cases: vec![DraftCase {
            name: "examples".into(),
            ..case_of(text)
        }],
        ..DraftCriterion::default()
    }
}

pub fn case_of(text: &str) -> DraftCase {
    DraftCase {
        doctest: Some(write_doctest(&doctest_examples(text))),
        ..DraftCase::default()
    }
}

/// Adds the modules that students write, the main one first, with all that they and the cases need.
/// If most of their functions are yet to be written they are starters, and otherwise a solution.
pub fn add_modules(draft: &mut Draft, modules: &[PathBuf], origin: &Origin) {
    let Some(main) = modules.first() else {
        return;
    };
    draft.file_names = vec![name_of(main)];
    let mut files = Files::new();
    let mut python = String::new();
    for module in modules.iter().filter(|module| module.exists()) {
        match origin.text(module) {
            Ok(source) => {
                python += &format!("{source}\n");
                files.insert(name_of(module), source.into());
            }
            Err(remark) => draft.left_out.push(remark),
        }
    }
    let mut described = docstrings(&python);
    described.retain(|docstring| !docstring.name.is_empty());
    let stubs = described
        .iter()
        .filter(|docstring| docstring.is_of_a_stub)
        .count();
    if !files.is_empty() {
        let is_a_starter = 2 * stubs > draft.criteria.len().min(described.len());
        add_starter_or_solution(draft, main, files, is_a_starter);
    }
    if !described.is_empty() {
        draft
            .files
            .entry("statement.md".into())
            .or_insert(statement_of(&described).into());
    }
    python += &statements_of(draft);
    add_python_support(draft, folder_around(main), python, modules, origin);
}

/// Nothing but its look says which a file is, so the teacher is told what it was taken for.
pub fn add_starter_or_solution(draft: &mut Draft, main: &Path, files: Files, is_a_starter: bool) {
    if is_a_starter {
        draft.note(
            main,
            "this has blanks to fill in, so it is the starter that students get",
        );
        draft.files.extend(prefixed(files, "support/starters/"));
        return;
    }
    draft.note(main, "this is taken for a solution");
    draft.solutions.push(Solution {
        name: "solution".into(),
        files,
        is_right: true,
    });
}

/// Returns all that the draft's doctests run, as plain Python.
pub fn statements_of(draft: &Draft) -> String {
    let sessions = draft.cases().flat_map(|case| &case.doctest);
    let mut python = String::new();
    for example in sessions.flat_map(|session| doctest_examples(session)) {
        for line in example.prompted.lines() {
            python += line.get(">>> ".len()..).unwrap_or("");
            python.push('\n');
        }
    }
    python
}

fn statement_of(docstrings: &[Docstring]) -> String {
    let mut sections = Vec::new();
    for Docstring { name, text, .. } in docstrings {
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        let text = format!("{}\n{}", first.trim(), textwrap::dedent(rest));
        sections.push(format!("## `{name}`\n\n```\n{}\n```\n", text.trim()));
    }
    sections.join("\n")
}
