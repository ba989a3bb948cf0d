//! What a program's imports tell about its run, before it starts.

use crate::language::{backend::Occasion, task::Task, toolchain::Toolchain};
use crate::model::{Files, lowercase_extension, stem, text::has_word};
use crate::syntax::Outline;

/// Standard modules whose import neither reads the run's surroundings nor starts anything.
const SAFE_TO_PRELOAD: &str = "abc array bisect calendar cmath collections contextlib copy csv \
    dataclasses datetime decimal enum fractions functools heapq itertools json math numbers \
    operator pathlib pprint queue random re statistics string struct textwrap types typing \
    unicodedata";

/// Those modules load parts of these, such as `collections.abc`, which a program could then use
/// without importing them.
const PACKAGES_WITH_PARTS: [&str; 3] = ["collections", "importlib", "urllib"];

/// Packages that take longer to import than most programs run, and that work in a fork.
const SLOW_LIBRARIES: [&str; 2] = ["numpy", "pandas"];

const CHART_LIBRARIES: [&str; 3] = ["matplotlib", "pylab", "seaborn"];
/// The methods by which pandas draws, through matplotlib.
const CHART_METHODS: [&str; 3] = ["plot", "hist", "boxplot"];

/// Returns the standard modules that a fork server may import ahead of the program. `files` are
/// those of the run's working directory.
pub fn to_preload(outline: &Outline, toolchain: &Toolchain, files: &Files) -> Vec<&'static str> {
    // The student's own random.py must win over Python's, as it would in a fresh start.
    if may_shadow_a_standard_module(files, toolchain) {
        return Vec::new();
    }
    let mut modules = Vec::from_iter(SAFE_TO_PRELOAD.split_whitespace());
    modules.retain(|module| imports(outline, module));
    if PACKAGES_WITH_PARTS.iter().any(|it| imports(outline, it)) {
        let opening = before_own_code(outline, toolchain);
        modules.retain(|module| opening.contains(module));
    }
    modules
}

/// Returns the packages that a fork server may import ahead of the program: only those that it is
/// sure to import, before it could change how that goes.
pub fn libraries_to_preload(
    outline: &Outline,
    toolchain: &Toolchain,
    files: &Files,
) -> Vec<&'static str> {
    let opening = before_own_code(outline, toolchain);
    let mut libraries = SLOW_LIBRARIES.to_vec();
    libraries.retain(|library| opening.contains(library));
    // A library would get the student's file in place of a module that it imports.
    if libraries.is_empty()
        || may_shadow_a_standard_module(files, toolchain)
        || module_names(files).any(|name| toolchain.has_package(name))
    {
        return Vec::new();
    }
    libraries
}

/// Lists the modules that are imported before any code of the student's runs.
fn before_own_code<'a>(outline: &'a Outline, toolchain: &Toolchain) -> Vec<&'a str> {
    let opening = outline.opening_imports.iter().map(|it| top_module(it));
    opening
        .take_while(|module| toolchain.has_standard_module(module) || toolchain.has_package(module))
        .collect()
}

fn may_shadow_a_standard_module(files: &Files, toolchain: &Toolchain) -> bool {
    // Before 3.10, Python cannot list its own modules.
    toolchain.standard_modules.is_empty()
        || module_names(files).any(|name| toolchain.has_standard_module(name))
}

/// Lists the names by which these files, or their folders, might be imported.
fn module_names(files: &Files) -> impl Iterator<Item = &str> {
    files
        .keys()
        .filter(|path| lowercase_extension(path) == "py")
        .flat_map(|path| path.split('/'))
        .map(stem)
}

/// Whether a run may depend on a package that is installed in the toolchain. In doubt, it may.
pub fn may_use_packages(occasion: &Occasion) -> bool {
    let outline = occasion.outline;
    let imports_by_name = imports(outline, "importlib") || outline.names.contains("__import__");
    let imports_a_package =
        top_modules(outline).any(|module| !occasion.toolchain.has_standard_module(module));
    !outline.parses_cleanly
        || imports_by_name
        || imports_a_package
        || teacher_imports(occasion.task)
}

/// Whether any of the teacher's code that joins the run has an import.
fn teacher_imports(task: &Task) -> bool {
    if task.case.kind().suite().is_some() {
        return true;
    }
    let input = &task.case.input;
    let mut statements = input
        .calls
        .iter()
        .map(|call| &call.text)
        .chain([&input.code]);
    if statements.any(|text| has_word(text, "import")) {
        return true;
    }
    input
        .fixtures
        .iter()
        .filter(|(path, _)| lowercase_extension(path) == "py")
        .map(|(_, code)| code)
        .chain(task.supplied)
        .chain(task.stand_ins)
        .any(|code| has_word(&code.text(), "import"))
}

/// Whether the program may draw a chart.
pub fn may_draw(outline: &Outline) -> bool {
    let has_library = CHART_LIBRARIES.iter().any(|name| imports(outline, name));
    let has_method = CHART_METHODS
        .iter()
        .any(|name| outline.names.contains(*name));
    has_library || (has_method && imports(outline, "pandas"))
}

fn imports(outline: &Outline, module: &str) -> bool {
    top_modules(outline).any(|name| name == module)
}

fn top_modules(outline: &Outline) -> impl Iterator<Item = &str> {
    outline.imports.iter().map(|import| top_module(import))
}

/// Returns the first part of an import: `os.path` gives `os`.
fn top_module(import: &str) -> &str {
    import.split_once('.').map_or(import, |(top, _)| top)
}

#[cfg(test)]
mod tests {
    use super::{may_draw, to_preload};
    use crate::language::Toolchain;
    use crate::model::{Files, Grammar};
    use crate::syntax::outline;

    #[test]
    fn nothing_is_preloaded_beside_a_file_named_like_a_standard_module() {
        let program = outline(Grammar::Python, "import math, os, random\n");
        let toolchain = Toolchain {
            standard_modules: vec!["math".into(), "os".into(), "random".into()],
            ..Toolchain::default()
        };
        let mut files = Files::from([("game.py".into(), "".into())]);
        assert_eq!(to_preload(&program, &toolchain, &files), ["math", "random"]);

        files.insert("random.py".into(), "".into());
        assert!(to_preload(&program, &toolchain, &files).is_empty());
    }

    #[test]
    fn pandas_draws_only_where_a_chart_is_asked_for() {
        let sums = outline(Grammar::Python, "import pandas\ntable.sum()\n");
        let plots = outline(Grammar::Python, "import pandas\ntable.plot()\n");
        assert!(!may_draw(&sums));
        assert!(may_draw(&plots));
    }
}
