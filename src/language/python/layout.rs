//! Python. A program needs the modules that it imports, and the scripts that its strings name.

use super::modules::{folder_above_package, imported_by};
use crate::language::project::{AmbiguousFiles, BuildPlan, Layout, Sources, link::Link};
use crate::model::{file_name, folder_of};

/// The variable with the folders, one a line, that the hook adds to the end of `sys.path`.
const SEARCH_VARIABLE: &str = "GABARITO_SEARCH";
/// The variable with the name of the package that the program is a module of.
const PACKAGE_VARIABLE: &str = "GABARITO_PACKAGE";
/// The names by which a program can load a file that it never names.
const LOADERS: [&str; 6] = [
    "import_module",
    "__import__",
    "runpy",
    "pkgutil",
    "spec_from_file_location",
    "exec",
];

pub struct PythonLayout;

impl Layout for PythonLayout {
    /// Takes any file that may be needed, since one that is never imported does no harm.
    fn links(
        &self,
        sources: &Sources,
        main_file: &str,
        file: &str,
    ) -> Result<Vec<Link>, AmbiguousFiles> {
        let outline = sources.outline(file);
        let mut links = imported_by(sources, main_file, file);
        for string in &outline.strings {
            for word in string.split_whitespace() {
                links.extend(scripts_named(sources, main_file, word));
            }
        }
        let has_loader = LOADERS.iter().any(|loader| outline.names.contains(*loader));
        if has_loader || !outline.parses_cleanly {
            for path in sources.paths_starting_with(folder_of(main_file)) {
                links.push(Link::to(path));
            }
        }
        Ok(links)
    }

    /// Counts only imports and scripts that a string would start. This is stricter than `links`: a
    /// script that a message only mentions is not thereby a helper.
    fn uses(&self, sources: &Sources, file: &str) -> Vec<String> {
        let mut links = imported_by(sources, file, file);
        for string in &sources.outline(file).strings {
            if let Some(word) = script_started_by(string) {
                links.extend(scripts_named(sources, file, word));
            }
        }
        links.into_iter().map(|link| link.origin).collect()
    }

    fn arrange(&self, sources: &Sources, plan: &mut BuildPlan) {
        if plan.search.is_empty() {
            return;
        }
        let folders = plan.search_paths().join("\n");
        plan.language.env.insert(SEARCH_VARIABLE.into(), folders);

        let imports = &sources.outline(&plan.main).imports;
        if imports.iter().any(|import| import.starts_with('.')) {
            let package = package_name(sources, &plan.main);
            plan.language.env.insert(PACKAGE_VARIABLE.into(), package);
        }
    }
}

/// Returns the package of the main file: `game.ui` for `game/ui/menu.py`.
fn package_name(sources: &Sources, main_file: &str) -> String {
    let above = folder_above_package(sources, main_file);
    let folders = &folder_of(main_file)[above.len()..];
    folders.trim_end_matches('/').replace('/', ".")
}

/// Returns the word that a string would start as a script, if it were a command: `menu.py`, alone
/// or in `python3 -u menu.py`.
fn script_started_by(string: &str) -> Option<&str> {
    string
        .split_whitespace()
        .find(|word| !is_interpreter(word) && !word.starts_with('-'))
}

fn is_interpreter(word: &str) -> bool {
    word == "py" || word.starts_with("python")
}

/// Links the sources that have `word` as their file name, in or below the program's folder.
fn scripts_named(sources: &Sources, main_file: &str, word: &str) -> Vec<Link> {
    if !sources.language.owns(word) {
        return Vec::new();
    }
    sources
        .with_file_name_in_any_case(file_name(word))
        .iter()
        .filter(|path| path.starts_with(folder_of(main_file)))
        .filter_map(|path| sources.link_at(path))
        .collect()
}
