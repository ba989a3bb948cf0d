//! The program of a notebook.
//!
//! The files of its `%%writefile` cells join those that were handed in. One of them may be the real
//! answer, with the notebook only there to write it and try it out.

use super::program::Assembly;
use crate::language::{
    project::{FileTree, Project, Sources},
    project_of,
};
use crate::model::{Files, Note, Source, folder_of, prefixed, stem};
use crate::submission::{decoding::source_text, notebooks::NotebookScript, unfit::Unfit};
use crate::syntax::EntryPoint;
use std::sync::Arc;

/// Assembles the program of the chosen notebook: its own code, or a source that it writes.
pub fn assemble_notebook(
    assembly: Assembly,
    script: NotebookScript,
    notes: &mut Vec<Note>,
) -> Result<Source, Unfit> {
    let notebook = assembly.chosen;
    if script.written.is_empty() {
        let mut source = assembly.program_from(notebook, notes)?;
        source.cells = script.cells;
        return Ok(source);
    }
    let folder = folder_of(notebook);
    let project = &with_files(assembly.project, prefixed(script.written.clone(), folder));
    let assembly = Assembly {
        project,
        ..assembly
    };

    let answer = written_answer(assembly, &script);
    if let Some(name) = &answer {
        let path = format!("{folder}{name}");
        if script.does_nothing_itself()
            || has_entry(project, &path)
            || !has_entry(project, notebook)
        {
            return assembly.program_from(&path, notes);
        }
    }
    // The notebook is the program, and any answer that it writes only has the functions.
    let mut source = assembly.program_from(notebook, notes)?;
    source.cells = script.cells;
    source.library = answer;
    for (name, data) in script.written {
        source.files.entry(name).or_insert(data);
    }
    Ok(source)
}

/// Makes a copy of the project with these files added. They replace any at the same paths.
fn with_files(project: &Project, files: Files) -> Project {
    let mut tree = FileTree::clone(&project.sources.tree);
    tree.files.extend(files);
    let language = project.sources.language.clone();
    project_of(Sources::new(Arc::new(tree), language, source_text))
}

/// Finds the name of a written source that may be the answer. It needs an accepted name, unless
/// writing files is all that the notebook does. Of several, the last by name is taken.
fn written_answer(assembly: Assembly, script: &NotebookScript) -> Option<String> {
    let language = &assembly.project.sources.language;
    let takes_any_name = script.does_nothing_itself();
    script
        .written
        .keys()
        .rfind(|name| {
            language.owns(name) && (takes_any_name || assembly.is_accepted_stem(stem(name)))
        })
        .cloned()
}

fn has_entry(project: &Project, path: &str) -> bool {
    project.sources.outline(path).entry != EntryPoint::Absent
}
