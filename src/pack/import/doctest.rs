//! Imports the doctests of a Python module, or of a text file that is about one.

use super::{
    draft::{Draft, DraftCase, DraftCriterion, Drafted, Solution},
    neighbours::add_python_support,
    origin::{Origin, ending_of, folder_around, name_of, stem_of},
};
use crate::calls::{doctest_examples, write_doctest};
use crate::model::{Files, Points, prefixed, text};
use crate::syntax::python::{Docstring, docstrings};
use std::path::{Path, PathBuf};

const FIRST_IMPORT: &str = r"(?m)^\s*>>> (?:from|import) (\w+)";

/// Returns `None` if the file has no example.
pub fn import(file: &Path, text: &str, origin: &Origin) -> Option<Drafted> {
    if doctest_examples(text).is_empty() {
        return None;
    }
    let mut draft = Draft::new(file, &stem_of(file));
    let module = if ending_of(file) == "py" {
        draft.criteria = with_examples(text).iter().map(criterion_of).collect();
        file.to_path_buf()
    } else {
        draft.criteria = vec![one_point("examples", text)];
        draft.files.insert(
            "statement.md".into(),
            format!("```\n{}\n```\n", text.trim_end()).into(),
        );
        module_tested_by(file, text)
    };
    if draft.criteria.is_empty() {
        return None;
    }
    add_modules(&mut draft, &[module], origin);
    Some(Ok(draft))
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
/// If half of their functions are yet to be written they are starters, and otherwise a solution.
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
    if stubs > 0 && 2 * stubs >= draft.criteria.len().min(described.len()) {
        draft.files.extend(prefixed(files, "support/starters/"));
    } else if !files.is_empty() {
        draft.solutions.push(Solution {
            name: "solution".into(),
            files,
            is_right: true,
        });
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
