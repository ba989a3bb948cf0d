//! Python. A program needs the modules that it imports, and the scripts that its strings name.

use super::modules::{above_its_package, imported_by};
use crate::language::project::{AmbiguousFiles, BuildPlan, Layout, Sources, link::Link};
use crate::model::{file_name, folder_of};

/// The hook adds these folders, one a line, to the end of `sys.path`.
const SEARCH: &str = "GABARITO_SEARCH";
/// The package that the program is a module of.
const PACKAGE: &str = "GABARITO_PACKAGE";
/// With these, a program can load a file that it never names.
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
    /// In doubt a file is taken, since one that is never imported does no harm.
    fn links(
        &self,
        sources: &Sources,
        main: &str,
        file: &str,
    ) -> Result<Vec<Link>, AmbiguousFiles> {
        let outline = sources.outline(file);
        let mut links = imported_by(sources, main, file);
        for string in &outline.strings {
            for word in string.split_whitespace() {
                links.extend(scripts_named(sources, main, word));
            }
        }
        let has_loader = LOADERS.iter().any(|loader| outline.names.contains(*loader));
        if has_loader || !outline.is_sound {
            for path in sources.paths_starting_with(folder_of(main)) {
                links.push(Link::to(path));
            }
        }
        Ok(links)
    }

    /// Stricter than `links`: a script that a message only mentions is not thereby a helper.
    fn uses(&self, sources: &Sources, file: &str) -> Vec<String> {
        let mut links = imported_by(sources, file, file);
        for string in &sources.outline(file).strings {
            if let Some(word) = started_by(string) {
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
        plan.language.env.insert(SEARCH.into(), folders);

        let imports = &sources.outline(&plan.main).imports;
        if imports.iter().any(|import| import.starts_with('.')) {
            let package = package_name(sources, &plan.main);
            plan.language.env.insert(PACKAGE.into(), package);
        }
    }
}

/// `game.ui` for `game/ui/menu.py`.
fn package_name(sources: &Sources, main: &str) -> String {
    let above = above_its_package(sources, main);
    let folders = &folder_of(main)[above.len()..];
    folders.trim_end_matches('/').replace('/', ".")
}

/// The word that a string would start as a script: `menu.py`, alone or in `python3 -u menu.py`.
fn started_by(string: &str) -> Option<&str> {
    string
        .split_whitespace()
        .find(|word| !is_interpreter(word) && !word.starts_with('-'))
}

fn is_interpreter(word: &str) -> bool {
    word == "py" || word.starts_with("python")
}

/// The sources with this file name, in or below the program's folder.
fn scripts_named(sources: &Sources, main: &str, word: &str) -> Vec<Link> {
    if !sources.language.owns(word) {
        return Vec::new();
    }
    sources
        .with_file_name_in_any_case(file_name(word))
        .iter()
        .filter(|path| path.starts_with(folder_of(main)))
        .filter_map(|path| sources.link_at(path))
        .collect()
}
