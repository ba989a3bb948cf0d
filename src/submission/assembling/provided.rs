//! Puts the teacher's `support/provided/` beside a program.

use crate::language::{
    project::{FileTree, Project, Sources},
    project_of,
};
use crate::model::{Exercise, file_name, folder_of, lowercase_extension, stem};
use crate::submission::{
    choosing::{Inventory, names::accepted_stems},
    decoding::source_text,
};
use crate::syntax::EntryPoint;
use std::sync::Arc;

/// The provided files of one language, by their paths in the project.
#[derive(Default)]
pub struct Provided {
    /// The source that starts the program in place of the student's, if there is one.
    pub entry: Option<String>,
    pub other_sources: Vec<String>,
    pub data: Vec<String>,
}

/// Makes a copy of the project with the provided files beside `chosen`. `None` if there are none.
pub fn with_provided(
    inventory: &Inventory,
    chosen: &str,
    exercise: &Exercise,
) -> Option<(Project, Provided)> {
    let project = inventory.project(chosen);
    let language = &project.sources.language;
    let mut files = exercise.provided();
    let languages = &exercise.languages;
    files.retain(|path, _| language.owns(path) || !languages.iter().any(|it| it.owns(path)));
    if files.is_empty() {
        return None;
    }
    let folder = folder_of(chosen);
    let mut tree = FileTree::clone(&project.sources.tree);
    tree.files
        .retain(|path, _| path == chosen || !exercise.provides(path));
    let mut paths = Vec::new();
    for (name, data) in files {
        // The student may include a header by its path in their own project.
        if language.headers.contains(&lowercase_extension(&name)) {
            let left_out = inventory.left_out.iter();
            for copy in left_out.filter(|path| file_name(path) == file_name(&name)) {
                tree.files.insert(copy.clone(), data.clone());
            }
        }
        let path = format!("{folder}{name}");
        if path != chosen {
            tree.aliases.remove(&path);
            tree.files.insert(path.clone(), data);
            paths.push(path);
        }
    }
    // The teacher's code imports the student's under the name that the exercise asks for.
    for name in accepted_stems(exercise) {
        let path = language.file_named(&format!("{folder}{name}"));
        if !tree.files.contains_key(&path) {
            tree.aliases.insert(path, chosen.into());
        }
    }
    let project = project_of(Sources::new(Arc::new(tree), language.clone(), source_text));
    let provided = sorted_out(paths, &project);
    Some((project, provided))
}

fn sorted_out(paths: Vec<String>, project: &Project) -> Provided {
    let mut provided = Provided::default();
    for path in paths {
        if !project.sources.language.owns(&path) {
            provided.data.push(path);
        } else if provided.entry.is_none() && starts_a_program(&path, project) {
            provided.entry = Some(path);
        } else {
            provided.other_sources.push(path);
        }
    }
    provided
}

/// Any script can start a program, and a module may test itself, so there only the name tells.
fn starts_a_program(path: &str, project: &Project) -> bool {
    if project.sources.language.build.is_empty() {
        return stem(file_name(path)) == "main";
    }
    project.sources.outline(path).entry == EntryPoint::Present
}
