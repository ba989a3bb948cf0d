//! Python. Modules are found by their `import`: beside the program, or where its IDE would look.

use crate::language::project::{
    layout::{Layout, Plan},
    sources::{Link, Sources, Tie, ancestors, keep_best},
};
use crate::model::{file_name, folder_of, joined, text::has_word};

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
    fn links(&self, sources: &Sources, main: &str, file: &str) -> Result<Vec<Link>, Tie> {
        let outline = sources.outline(file);
        let mut links = imported_by(sources, main, file);
        for word in outline
            .strings
            .iter()
            .flat_map(|string| string.split_whitespace())
        {
            links.extend(scripts_called(sources, main, word));
        }
        if !outline.is_sound || LOADERS.iter().any(|loader| outline.names.contains(*loader)) {
            links.extend(
                sources
                    .paths_under(folder_of(main))
                    .map(|path| Link::to(path)),
            );
        }
        Ok(links)
    }

    fn uses(&self, sources: &Sources, file: &str) -> Vec<String> {
        let mut links = imported_by(sources, file, file);
        for word in sources
            .outline(file)
            .strings
            .iter()
            .filter_map(|string| started_by(string))
        {
            links.extend(scripts_called(sources, file, word));
        }
        links.into_iter().map(|link| link.origin).collect()
    }

    fn arrange(&self, sources: &Sources, plan: &mut Plan) {
        if plan.search.is_empty() {
            return;
        }
        let folders = plan.search_paths().join("\n");
        plan.language.env.insert(SEARCH.into(), folders);
        if sources
            .outline(&plan.main)
            .imports
            .iter()
            .any(|import| import.starts_with('.'))
        {
            let inner = &folder_of(&plan.main)[above_its_package(sources, &plan.main).len()..];
            plan.language.env.insert(
                PACKAGE.into(),
                inner.trim_end_matches('/').replace('/', "."),
            );
        }
    }
}

fn imported_by(sources: &Sources, main: &str, file: &str) -> Vec<Link> {
    let imports = sources.outline(file).imports.iter();
    imports
        .flat_map(|import| imported(sources, main, file, import))
        .collect()
}

/// The word that a string would start as a script: `menu.py`, alone or in `python3 -u menu.py`.
fn started_by(string: &str) -> Option<&str> {
    let is_interpreter = |word: &str| word == "py" || word.starts_with("python");
    string
        .split_whitespace()
        .find(|word| !is_interpreter(word) && !word.starts_with('-'))
}

fn scripts_called(sources: &Sources, main: &str, word: &str) -> Vec<Link> {
    if !sources.language.owns(word) {
        return Vec::new();
    }
    let paths = sources.called(file_name(word)).iter();
    let nearby = paths.filter(|path| path.starts_with(folder_of(main)));
    nearby.filter_map(|path| sources.at(path)).collect()
}

fn imported(sources: &Sources, main: &str, file: &str, import: &str) -> Vec<Link> {
    let module = import.trim_start_matches('.');
    let dots = import.len() - module.len();
    if dots > 0 {
        let package = ancestors(file).nth(dots - 1).unwrap_or("");
        let mut links = module_files(sources, package, module);
        links.extend(sources.at(&format!("{package}__init__.py")));
        if file == main {
            for link in &mut links {
                link.search = Some(above_its_package(sources, main).into());
            }
        }
        return links;
    }
    let beside = module_files(sources, folder_of(main), module);
    if !beside.is_empty() {
        return beside;
    }
    let Some(folder) = searched_folder(sources, main, file, module) else {
        return Vec::new();
    };
    let mut links = module_files(sources, folder, module);
    for link in &mut links {
        link.search = Some(folder.into());
    }
    links
}

/// Where `python -m` is run from, to start a file that has relative imports.
fn above_its_package<'a>(sources: &Sources, main: &'a str) -> &'a str {
    let imports = sources.outline(main).imports.iter();
    let dots = imports
        .map(|import| import.len() - import.trim_start_matches('.').len())
        .max();
    let mut outer = ancestors(main).skip(dots.unwrap_or(0));
    outer
        .find(|folder| sources.at(&format!("{folder}__init__.py")).is_none())
        .unwrap_or("")
}

/// The folder that `sys.path`, or the IDE's own settings, must have held for this import to work.
fn searched_folder<'a>(
    sources: &'a Sources,
    main: &str,
    file: &str,
    module: &str,
) -> Option<&'a str> {
    let top = module.split('.').next()?;
    let mut folders: Vec<&str> = sources.holders(top).map(String::as_str).collect();
    folders.retain(|folder| !module_files(sources, folder, module).is_empty());
    keep_best(&mut folders, |folder| {
        let name = file_name(folder.trim_end_matches('/'));
        let mut strings = [main, file]
            .into_iter()
            .flat_map(|it| &sources.outline(it).strings);
        let is_named = strings.any(|string| has_word(string, name));
        (
            is_named,
            folder == folder_of(file),
            main.starts_with(folder),
            sources.closeness(main, folder),
        )
    });
    folders.first().copied()
}

/// The files that importing `a.b` runs: `a.py`, or `a/__init__.py` and `a/b.py`, and so on.
fn module_files(sources: &Sources, root: &str, module: &str) -> Vec<Link> {
    let mut links = Vec::new();
    let mut path = root.to_string();
    for name in module.split('.').filter(|name| !name.is_empty()) {
        if name == "*" {
            let package = format!("{path}/");
            links.extend(sources.paths_under(&package).map(|member| Link::to(member)));
            break;
        }
        path = joined(&path, name).unwrap_or_default();
        links.extend(sources.at(&format!("{path}.py")));
        links.extend(sources.at(&format!("{path}/__init__.py")));
    }
    links
}
