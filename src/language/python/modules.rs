//! Finds the files that a Python `import` runs.
//!
//! Python looks beside the program. An IDE, or the program itself, may have added other folders to
//! `sys.path`. So a module that is not there is looked for everywhere, and the folder in which it
//! turns up is then searched.

use crate::language::project::{
    Sources, closeness::Closeness, folders::ancestors, keep_highest, link::Link,
};
use crate::model::{file_name, folder_of, joined, text::has_word};

/// Links the files that the imports of `file` run, in the program that starts in `main_file`.
pub fn imported_by(sources: &Sources, main_file: &str, file: &str) -> Vec<Link> {
    let mut links = Vec::new();
    for import in &sources.outline(file).imports {
        if import.starts_with('.') {
            links.extend(relative_import(sources, main_file, file, import));
        } else {
            links.extend(absolute_import(sources, main_file, file, import));
        }
    }
    links
}

/// Links the files that an import such as `..util` runs. One dot is the file's own package, and
/// each further dot the package around that.
fn relative_import(sources: &Sources, main_file: &str, file: &str, import: &str) -> Vec<Link> {
    let dots = leading_dots(import);
    let package = ancestors(file).nth(dots - 1).unwrap_or("");
    let mut links = module_files(sources, package, &import[dots..]);
    if let Some(link) = sources.link_at(&format!("{package}__init__.py")) {
        links.push(link);
    }
    if file != main_file {
        return links;
    }
    found_by_searching(links, folder_above_package(sources, main_file))
}

fn absolute_import(sources: &Sources, main_file: &str, file: &str, module: &str) -> Vec<Link> {
    let beside = module_files(sources, folder_of(main_file), module);
    if !beside.is_empty() {
        return beside;
    }
    match searched_folder(sources, main_file, file, module) {
        Some(folder) => found_by_searching(module_files(sources, folder, module), folder),
        None => Vec::new(),
    }
}

fn found_by_searching(links: Vec<Link>, folder: &str) -> Vec<Link> {
    links
        .into_iter()
        .map(|link| link.found_by_searching(folder))
        .collect()
}

/// Returns the folder to run `python -m` from, to start a file that has relative imports: the first
/// that is above all that they reach, and is no package itself.
pub fn folder_above_package<'a>(sources: &Sources, main_file: &'a str) -> &'a str {
    let imports = sources.outline(main_file).imports.iter();
    let most_dots = imports.map(|import| leading_dots(import)).max();
    ancestors(main_file)
        .skip(most_dots.unwrap_or(0))
        .find(|folder| sources.link_at(&format!("{folder}__init__.py")).is_none())
        .unwrap_or("")
}

fn leading_dots(import: &str) -> usize {
    import.len() - import.trim_start_matches('.').len()
}

/// Ranks the folders that have a module: the greatest wins, and earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ModuleFolderRank {
    /// A string has the folder's name, as in `sys.path.append("lib")`.
    is_named: bool,
    holds_the_importer: bool,
    /// The program lies in or below the folder, as with the project's root, which an IDE adds.
    is_around_the_program: bool,
    closeness: Closeness,
}

/// Guesses the folder that `sys.path`, or the IDE's own settings, held for this import to work.
fn searched_folder<'a>(
    sources: &'a Sources,
    main_file: &str,
    file: &str,
    module: &str,
) -> Option<&'a str> {
    let top = module.split('.').next()?;
    let mut folders: Vec<&str> = sources.folders_holding(top).map(String::as_str).collect();
    folders.retain(|folder| !module_files(sources, folder, module).is_empty());
    keep_highest(&mut folders, |folder| ModuleFolderRank {
        is_named: names_folder(sources, main_file, folder) || names_folder(sources, file, folder),
        holds_the_importer: folder == folder_of(file),
        is_around_the_program: main_file.starts_with(folder),
        closeness: sources.closeness(main_file, folder),
    });
    folders.first().copied()
}

fn names_folder(sources: &Sources, file: &str, folder: &str) -> bool {
    let name = file_name(folder.trim_end_matches('/'));
    let mut strings = sources.outline(file).strings.iter();
    strings.any(|string| has_word(string, name))
}

/// Links the files under `root` that importing `a.b` runs: `a.py`, or `a/__init__.py` and `a/b.py`,
/// and so on.
fn module_files(sources: &Sources, root: &str, module: &str) -> Vec<Link> {
    let mut links = Vec::new();
    let mut path = root.to_string();
    for name in module.split('.').filter(|name| !name.is_empty()) {
        if name == "*" {
            for member in sources.paths_starting_with(&format!("{path}/")) {
                links.push(Link::to(member));
            }
            break;
        }
        path = joined(&path, name).unwrap_or_default();
        for file in [format!("{path}.py"), format!("{path}/__init__.py")] {
            if let Some(link) = sources.link_at(&file) {
                links.push(link);
            }
        }
    }
    links
}

#[cfg(test)]
mod tests {
    use super::imported_by;
    use crate::language::project::testing::sources_of;
    use crate::model::Grammar;

    #[test]
    fn a_module_is_taken_from_the_folder_that_the_program_names() {
        let files = [
            ("main.py", "import sys\nsys.path.append('lib')\nimport dice"),
            ("attic/dice.py", ""),
            ("lib/dice.py", ""),
        ];
        let sources = sources_of(Grammar::Python, "py", &files);
        let links = imported_by(&sources, "main.py", "main.py");
        assert_eq!(links.len(), 1);
        assert_eq!(links[0].origin, "lib/dice.py");
        assert_eq!(links[0].search.as_deref(), Some("lib/"));
    }
}
