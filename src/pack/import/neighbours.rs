//! What lies beside a file of tests and belongs with it: a statement, solutions, starters, modules
//! and data.

use super::{
    draft::{Draft, Solution},
    origin::{
        Origin, ending_of, files_below, files_in, folder_around, name_of, path_from, stem_of, walk,
    },
};
use crate::model::{Files, Grammar, text, under};
use crate::syntax::{self, python::is_python_2};
use std::path::{Path, PathBuf};

/// Names that say only that a file has tests.
const PLAIN_STEMS: [&str; 10] = [
    "",
    "cases",
    "casos",
    "evaluate",
    "q",
    "readme",
    "t",
    "testes",
    "tests",
    "vpl_evaluate",
];
const SOLUTION_STEMS: [&str; 4] = ["gabarito", "solucao", "solution", "solver"];
/// Where tko keeps the starters, in a folder for each language.
const STARTERS: &str = ".cache/drafts";
/// The endings of what a compiler leaves beside a solution.
const BUILT: [&str; 7] = ["", "bin", "class", "exe", "o", "out", "pyc"];
/// How deep beside a program its data is looked for.
const DATA_DEPTH: usize = 3;

/// Whether the file takes its name, and its neighbours, from its folder.
pub fn is_the_folders_own(file: &Path) -> bool {
    PLAIN_STEMS.contains(&&*text::fold(&stem_of(file)))
}

/// Starts the draft of a whole program's exercise, with all that its folder has for it.
pub fn draft_around(file: &Path, origin: &Origin) -> Draft {
    let folder = folder_around(file);
    let stem = stem_of(file);
    let mut neighbours = files_in(folder);
    let is_alone = neighbours
        .iter()
        .filter(|it| ending_of(it) == ending_of(file))
        .count()
        == 1;
    if !is_alone && !is_the_folders_own(file) {
        neighbours.retain(|it| stem_of(it) == stem);
    }
    let name = if is_the_folders_own(file) {
        name_of(folder)
    } else {
        stem.clone()
    };
    let mut draft = Draft::new(file, &name);
    for path in &neighbours {
        let other = text::fold(&stem_of(path));
        if ending_of(path) == "md" && (other == "readme" || stem_of(path) == stem) {
            add_statement(&mut draft, path, origin);
        } else if is_named_as_a_solution(path) {
            add_solution(&mut draft, path, true, origin);
        } else if other == "draft" {
            add_starter(&mut draft, path, origin);
        }
    }
    for path in files_below(&folder.join(STARTERS)) {
        add_starter(&mut draft, &path, origin);
    }
    add_data_of_solutions(&mut draft, file, origin);
    draft
}

fn is_named_as_a_solution(path: &Path) -> bool {
    let stem = text::fold(&stem_of(path));
    SOLUTION_STEMS.iter().any(|it| stem.starts_with(it))
}

/// Adds the files beside `tests` whose names stand in quotes in a solution or a starter. Students
/// get these, so nothing that holds the answers is among them.
fn add_data_of_solutions(draft: &mut Draft, tests: &Path, origin: &Origin) {
    let solutions = draft
        .solutions
        .iter()
        .flat_map(|solution| solution.files.values());
    let starters = under(&draft.files, "support/starters/");
    let code: String = solutions
        .chain(starters.values())
        .map(|source| source.text())
        .collect();
    for path in files_in(folder_around(tests)) {
        let name = name_of(&path);
        if name == name_of(tests) || (origin.is_code(&path) && is_named_as_a_solution(&path)) {
            continue;
        }
        if code.contains(&format!("\"{name}\"")) || code.contains(&format!("'{name}'")) {
            let place = if origin.is_code(&path) {
                "support/provided"
            } else {
                "fixtures"
            };
            add_file(draft, format!("{place}/{name}"), &path, origin);
        }
    }
}

fn add_file(draft: &mut Draft, place: String, path: &Path, origin: &Origin) {
    match origin.data(path) {
        Ok(data) => {
            draft.files.insert(place, data);
        }
        Err(remark) => draft.left_out.push(remark),
    }
}

fn add_statement(draft: &mut Draft, path: &Path, origin: &Origin) {
    match origin.text(path) {
        Ok(statement) => {
            let heading = statement.lines().find(|line| line.starts_with('#'));
            draft.title = heading.map(|line| line.trim_start_matches('#').trim().into());
            draft.files.insert("statement.md".into(), statement.into());
        }
        Err(remark) => draft.left_out.push(remark),
    }
}

fn add_starter(draft: &mut Draft, path: &Path, origin: &Origin) {
    if let Some(source) = source_at(path, "starter", draft, origin) {
        draft
            .files
            .insert(format!("support/starters/{}", name_of(path)), source.into());
    }
}

pub fn add_solution(draft: &mut Draft, path: &Path, is_right: bool, origin: &Origin) {
    if let Some(source) = source_at(path, "solution", draft, origin) {
        draft.solutions.push(Solution {
            name: name_of(path),
            files: Files::from([(name_of(path), source.into())]),
            is_right,
        });
    }
}

/// Reads a program, or else tells the draft why it is of no use.
pub fn source_at(path: &Path, role: &str, draft: &mut Draft, origin: &Origin) -> Option<String> {
    let ending = ending_of(path);
    if BUILT.contains(&&*ending) {
        return None;
    }
    if !origin.is_code(path) {
        draft.leave_out(
            path,
            format!("the pack has no language for this .{ending} {role}"),
        );
        return None;
    }
    match origin.text(path) {
        Ok(source) if ending == "py" && is_python_2(&source) => {
            draft.leave_out(path, format!("this {role} is in Python 2"));
            None
        }
        Ok(source) if source.trim().is_empty() => {
            draft.note(path, format!("this {role} is empty"));
            None
        }
        Ok(source) => Some(source),
        Err(remark) => {
            draft.left_out.push(remark);
            None
        }
    }
}

/// Adds the folder's modules that this Python imports, and the data whose paths it mentions.
/// `students` are the files that students write.
pub fn add_python_support(
    draft: &mut Draft,
    folder: &Path,
    mut python: String,
    students: &[PathBuf],
    origin: &Origin,
) {
    let mut unused = Vec::from_iter(walk(folder, DATA_DEPTH).flatten());
    unused.retain(|path| {
        !students
            .iter()
            .any(|it| name_of(it) == path_from(folder, path))
    });
    while let Some(index) = unused
        .iter()
        .position(|it| is_imported(&path_from(folder, it), &python))
    {
        let module = unused.remove(index);
        match origin.text(&module) {
            Ok(source) => {
                python += &format!("\n{source}");
                draft.files.insert(
                    format!("support/provided/{}", path_from(folder, &module)),
                    source.into(),
                );
            }
            Err(remark) => draft.left_out.push(remark),
        }
    }
    let strings = syntax::outline(Grammar::Python, &python).strings;
    for path in unused {
        let name = path_from(folder, &path);
        if strings.iter().any(|it| it.trim_start_matches("./") == name)
            && origin.language_of(&path).is_none()
        {
            add_file(draft, format!("fixtures/{name}"), &path, origin);
        }
    }
}

/// Whether the Python imports the module at this path from its folder, or the package that it starts.
pub fn is_imported(path: &str, python: &str) -> bool {
    let Some(module) = path.strip_suffix(".py") else {
        return false;
    };
    let dotted = module.trim_end_matches("/__init__").replace('/', ".");
    let module = regex::escape(&dotted);
    text::is_match(
        &format!(r"(?m)^\s*(from |import ([\w.]+, *)*){module}\b"),
        python,
    )
}
