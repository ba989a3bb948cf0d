//! Imports tests in the format of OK, which Otter has too: a dict of suites of doctests.

use super::{
    doctest::{add_modules, add_starter_or_solution, criterion_of, statements_of, with_examples},
    draft::{Draft, Drafted, ID, Remark},
    neighbours::{add_python_support, is_imported},
    okpy_suites::{DEBUG_LINES, Grader, add_test, as_a_plain_doctest},
    origin::{Origin, ending_of, files_in, folder_around, name_of, stem_of},
};
use crate::model::{Files, is_inside, text};
use crate::syntax::python::assigned_literal;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// Neither grader has limits. These leave a notebook room for its libraries and its data.
const NOTEBOOK_SECONDS: f64 = 60.0;
const NOTEBOOK_MIB: u64 = 2048;
/// A line of code that is, assigns or returns only `...`.
const BLANK_TO_FILL: &str = r"(?m)^\s*([\w, ]+= *|return +)?\.\.\.\s*(#.*)?$";

/// The `.ok` file of an assignment.
#[derive(Deserialize)]
struct Assignment {
    name: Option<String>,
    src: Vec<String>,
    #[serde(default)]
    default_tests: Vec<String>,
    /// The kind of test in the files of each pattern.
    #[serde(default)]
    tests: BTreeMap<String, String>,
}

/// One of the files that students write.
struct Module {
    path: PathBuf,
    source: String,
}

impl Assignment {
    fn scores(&self, test: &str) -> bool {
        self.default_tests.is_empty() || self.default_tests.iter().any(|it| it == test)
    }
}

pub fn is_an_assignment(file: &Path, origin: &Origin) -> bool {
    ending_of(file) == "ok" && origin.text(file).is_ok_and(|text| text.contains("\"src\""))
}

pub fn is_a_test(python: &str) -> bool {
    text::is_match(r"(?m)^OK_FORMAT *=", python)
        || text::is_match(r"(?ms)^test *= *\{.*suites", python)
}

/// Makes an exercise of each program that students write: a module, with those that it imports.
pub fn import_assignment(file: &Path, origin: &Origin) -> Result<Vec<Drafted>, Remark> {
    let assignment: Assignment = serde_json::from_str(&origin.text(file)?)
        .map_err(|error| Remark::new(file, format!("its JSON is wrong: {error}")))?;
    let mut modules = Vec::new();
    for name in assignment.src.iter().filter(|name| is_inside(name)) {
        let path = folder_around(file).join(name);
        if ["py", "ipynb"].contains(&&*ending_of(&path)) {
            let source = origin.text(&path)?;
            modules.push(Module { path, source });
        }
    }
    if modules.is_empty() {
        let reason = format!(
            "students write {}, which is not Python",
            assignment.src.join(", ")
        );
        return Err(Remark::new(file, reason));
    }
    let programs = programs_among(&modules).into_iter().enumerate();
    Ok(programs
        .map(|(index, program)| import_program(file, &assignment, &program, index == 0, origin))
        .collect())
}

/// Lists each module that no other imports, followed by all that it reaches.
fn programs_among(modules: &[Module]) -> Vec<Vec<&Module>> {
    let mut mains = Vec::from_iter(
        modules
            .iter()
            .filter(|&it| !modules.iter().any(|other| imports(other, it))),
    );
    if mains.is_empty() {
        mains.push(&modules[0]);
    }
    let mut programs = Vec::new();
    for main in mains {
        let mut program = vec![main];
        let mut others = Vec::from_iter(modules.iter().filter(|it| it.path != main.path));
        while let Some(index) = others
            .iter()
            .position(|other| program.iter().any(|it| imports(it, other)))
        {
            program.push(others.remove(index));
        }
        programs.push(program);
    }
    programs
}

fn imports(module: &Module, other: &Module) -> bool {
    module.path != other.path && is_imported(&name_of(&other.path), &module.source)
}

/// The files of `tests/` go with the first program.
fn import_program(
    file: &Path,
    assignment: &Assignment,
    program: &[&Module],
    is_first: bool,
    origin: &Origin,
) -> Drafted {
    let mut draft = Draft::new(file, &stem_of(&program[0].path));
    draft.title = assignment.name.clone();
    let mut unscored = Vec::new();
    for test in files_in(&folder_around(file).join("tests")) {
        if !is_first || ending_of(&test) != "py" || !is_a_test(&origin.text(&test)?) {
            continue;
        }
        if assignment.scores(&stem_of(&test)) {
            add_test_file(&mut draft, &test, Some(Grader::Ok), origin)?;
        } else {
            unscored.push(stem_of(&test));
        }
    }
    if assignment.tests.values().any(|kind| kind == "doctest") {
        unscored.extend(add_docstrings(&mut draft, assignment, program));
    }
    if !unscored.is_empty() {
        draft.note(
            file,
            format!(
                "these are not among its default tests: {}",
                unscored.join(", ")
            ),
        );
    }
    let paths = Vec::from_iter(program.iter().map(|module| module.path.clone()));
    add_work(&mut draft, &paths, origin)?;
    draft.unless_empty()
}

/// Returns the names of those that the assignment does not score.
fn add_docstrings(draft: &mut Draft, assignment: &Assignment, program: &[&Module]) -> Vec<String> {
    let mut unscored = Vec::new();
    for (index, module) in program.iter().enumerate() {
        for mut docstring in with_examples(&module.source) {
            if !assignment.scores(&docstring.name) {
                unscored.push(docstring.name);
                continue;
            }
            if index > 0 {
                docstring.text.insert_str(
                    0,
                    &format!(">>> from {} import *\n\n", stem_of(&module.path)),
                );
            }
            docstring.text = as_a_plain_doctest(&docstring.text);
            let mut criterion = criterion_of(&docstring);
            criterion.cases[0].ignore_lines = Some(DEBUG_LINES.into());
            draft.criteria.push(criterion);
        }
    }
    unscored
}

/// Imports a folder of test files, as one exercise. Students write the notebook, or else the
/// module, that lies alone beside that folder.
pub fn import_tests(files: &[PathBuf], origin: &Origin) -> Drafted {
    let tests = folder_around(&files[0]);
    let folder = if name_of(tests).contains("tests") {
        tests.join("..")
    } else {
        tests.into()
    };
    let mut draft = Draft::new(tests, &name_of(&folder));
    for file in files {
        add_test_file(&mut draft, file, None, origin)?;
    }
    let mut others = files_in(&folder);
    others.retain(|path| origin.text(path).is_ok_and(|text| !is_a_test(&text)));
    match only_one_with("ipynb", &others).or(only_one_with("py", &others)) {
        Some(work) => add_work(&mut draft, &[work], origin)?,
        None => draft.file_names = vec![format!("{ID}.py")],
    }
    draft.unless_empty()
}

fn only_one_with(ending: &str, files: &[PathBuf]) -> Option<PathBuf> {
    let fitting = files.iter().filter(|file| ending_of(file) == ending);
    fitting.exactly_one().ok().cloned()
}

/// Returns `None` for a notebook that has no tests.
pub fn import_notebook(file: &Path, json: &str, origin: &Origin) -> Option<Drafted> {
    let notebook = match serde_json::from_str::<Value>(json) {
        Ok(notebook) => notebook,
        Err(error) => {
            return Some(Err(Remark::new(
                file,
                format!("its JSON is wrong: {error}"),
            )));
        }
    };
    let tests = notebook["metadata"]["otter"]["tests"]
        .as_object()
        .filter(|it| !it.is_empty())?;
    let mut draft = Draft::new(file, &stem_of(file));
    for (name, test) in tests {
        add_test(
            &mut draft,
            file,
            name,
            Some(test.clone()),
            Some(Grader::Otter),
        );
    }
    Some(add_work(&mut draft, &[file.into()], origin).and_then(|()| draft.unless_empty()))
}

fn add_test_file(
    draft: &mut Draft,
    file: &Path,
    grader: Option<Grader>,
    origin: &Origin,
) -> Result<(), Remark> {
    let test = assigned_literal(&origin.text(file)?, "test");
    add_test(draft, file, &stem_of(file), test, grader);
    Ok(())
}

/// Adds the files that students write. A notebook with a `...` to fill in is a starter.
fn add_work(draft: &mut Draft, work: &[PathBuf], origin: &Origin) -> Result<(), Remark> {
    let file = &work[0];
    if ending_of(file) != "ipynb" {
        add_modules(draft, work, origin);
        return Ok(());
    }
    let mut notebook: Value = serde_json::from_str(&origin.text(file)?)
        .map_err(|error| Remark::new(file, format!("its JSON is wrong: {error}")))?;
    // The hidden tests must not reach students in it.
    if let Some(metadata) = notebook.get_mut("metadata").and_then(Value::as_object_mut) {
        metadata.remove("otter");
    }
    let python = code_of(&notebook);
    let files = Files::from([(name_of(file), format!("{notebook:#}\n").into())]);
    let is_a_starter = text::is_match(BLANK_TO_FILL, &python) && !python.contains("SOLUTION");
    add_starter_or_solution(draft, file, files, is_a_starter);
    draft.file_names = vec![name_of(file), format!("{}.py", stem_of(file))];
    draft.limits.cpu_seconds = Some(NOTEBOOK_SECONDS);
    draft.limits.memory_mib = Some(NOTEBOOK_MIB);
    let python = python + &statements_of(draft);
    add_python_support(draft, folder_around(file), python, work, origin);
    Ok(())
}

fn code_of(notebook: &Value) -> String {
    let cells = notebook["cells"].as_array().into_iter().flatten();
    let mut python = String::new();
    for cell in cells.filter(|cell| cell["cell_type"] == "code") {
        match &cell["source"] {
            Value::Array(lines) => python.extend(lines.iter().filter_map(Value::as_str)),
            text => python += text.as_str().unwrap_or(""),
        }
        python.push('\n');
    }
    python
}
