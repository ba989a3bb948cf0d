//! What Python runs get beyond the language table: the start-up hook, the adapter and the fork server.

use super::{Task, Toolchain};
use crate::model::{Files, Source, extension, stem, text::has_word};
use crate::sandbox::{Bundle, Launch, PROGRAM};
use crate::syntax::{self, Outline};
use std::sync::{Arc, LazyLock};

pub static HOOKS: LazyLock<Arc<Bundle>> = LazyLock::new(|| {
    let files = [
        ("sitecustomize.py", include_str!("python/sitecustomize.py")),
        ("adapter.py", include_str!("python/adapter.py")),
        ("values.py", include_str!("python/values.py")),
        ("student.py", include_str!("python/student.py")),
        ("notebook.py", include_str!("python/notebook.py")),
        ("program.py", include_str!("python/program.py")),
        ("loading.py", include_str!("python/loading.py")),
        ("calls.py", include_str!("python/calls.py")),
        ("semaphores.py", include_str!("python/semaphores.py")),
    ];
    Arc::new(Bundle::new(
        files
            .into_iter()
            .map(|(name, text)| (name.into(), text.into()))
            .collect(),
    ))
});

/// Standard modules whose import neither reads the run's surroundings nor starts anything.
const SAFE_TO_PRELOAD: &str = "abc array bisect calendar cmath collections contextlib copy csv dataclasses \
    datetime decimal enum fractions functools heapq itertools json math numbers operator pathlib pprint \
    queue random re statistics string struct textwrap types typing unicodedata";

fn top_modules(outline: &Outline) -> impl Iterator<Item = &str> {
    outline
        .imports
        .iter()
        .filter_map(|import| import.split('.').next())
}

pub fn imports(outline: &Outline, module: &str) -> bool {
    top_modules(outline).any(|name| name == module)
}

fn is_standard(toolchain: &Toolchain, name: &str) -> bool {
    toolchain
        .standard_modules
        .iter()
        .any(|module| module == name)
}

/// The modules that a fork server may import ahead of a program with these files.
pub fn preload(outline: &Outline, toolchain: &Toolchain, files: &Files) -> String {
    // The student's own random.py must win over Python's, as it would in a fresh start.
    let modules = files.keys().filter(|path| extension(path) == "py");
    let mut names = modules.flat_map(|path| path.split('/').map(stem));
    if toolchain.standard_modules.is_empty() || names.any(|name| is_standard(toolchain, name)) {
        return String::new();
    }
    let wanted = SAFE_TO_PRELOAD
        .split_whitespace()
        .filter(|safe| imports(outline, safe));
    wanted.collect::<Vec<_>>().join(" ")
}

/// Whether a run may depend on a package that is installed in the toolchain.
pub fn may_use_packages(outline: &Outline, toolchain: &Toolchain, task: &Task) -> bool {
    let fixtures = task
        .case
        .input
        .fixtures
        .iter()
        .filter(|(name, _)| extension(name) == "py");
    let mut support = fixtures
        .map(|(_, data)| data)
        .chain(task.supplied)
        .chain(task.stand_ins);
    !outline.is_sound
        || top_modules(outline).any(|name| name == "importlib" || !is_standard(toolchain, name))
        || outline.names.contains("__import__")
        || support.any(|data| has_word(&data.text(), "import"))
}

/// matplotlib lists the machine's fonts whenever it finds no list in the home folder, which takes
/// longer than many programs. This makes that list, for a program that may draw.
pub fn font_lister(source: &Source, outline: &Outline) -> Option<Source> {
    let plots_a_table = imports(outline, "pandas")
        && ["plot", "hist", "boxplot"]
            .iter()
            .any(|name| outline.names.contains(*name));
    let draws = ["matplotlib", "pylab", "seaborn"]
        .iter()
        .any(|name| imports(outline, name));
    let lister = Source::single(&source.language, "fonts", "import matplotlib.font_manager");
    (draws || plots_a_table).then_some(lister)
}

/// The program without the last `input()` that only holds its window open, if it has one.
pub fn without_final_pause(source: &Source) -> Option<Source> {
    let mut text = source.text().into_owned();
    let pause = syntax::python::final_pause(&text)?;
    let line_breaks = "\n".repeat(text[pause.clone()].matches('\n').count());
    text.replace_range(pause, &format!("pass{line_breaks}"));
    Some(source.with_text(&text))
}

/// Our modules that the run needs, ending in the one to start. With none, Python runs the file itself.
fn adapter_modules(source: &Source, task: &Task) -> Vec<&'static str> {
    let rules = task.case.conduct();
    let is_notebook = !source.cells.is_empty();
    let mut modules = vec!["values", "student"];
    if is_notebook {
        modules.push("notebook");
    }
    if !task.case.input.calls.is_empty() {
        modules.extend(["loading", "calls"]);
        return modules;
    }
    let has_support = task.supplied.is_some() || !task.stand_ins.is_empty();
    let is_watched =
        task.call_main || !task.case.kind().watched().is_empty() || !rules.must_call.is_empty();
    if !(is_notebook || has_support || is_watched || task.records_reads) {
        return Vec::new();
    }
    modules.push("program");
    modules
}

pub fn adapt(launch: &mut Launch, source: &Source, task: &Task, preload: Option<String>) {
    let modules = adapter_modules(source, task);
    if !modules.is_empty() {
        for part in launch
            .command
            .iter_mut()
            .filter(|part| **part == super::as_argument(&source.main))
        {
            *part = format!("{PROGRAM}/adapter.py");
        }
    }
    let options = [
        ("free-sleep", task.free_sleep),
        ("made-up-date", task.case.recipe.kind.is_judged()),
    ];
    let options: Vec<&str> = options
        .into_iter()
        .filter_map(|(name, on)| on.then_some(name))
        .collect();
    let env = [
        ("GABARITO_PYTHON", options.join(" ").as_str()),
        ("GABARITO_MODULES", modules.join(" ").as_str()),
        ("PYTHONPATH", PROGRAM),
        ("PYTHONHASHSEED", "0"),
        ("PYTHONUTF8", "1"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        // There is no screen, and no one to close a chart's window.
        ("MPLBACKEND", "Agg"),
    ]
    .map(|(name, value)| (name.to_string(), value.to_string()));
    launch
        .env
        .retain(|(name, _)| env.iter().all(|(ours, _)| ours != name));
    launch.env.extend(env);
    // With options of the pack's own, such as -I, the hook may never run.
    launch.fork_server = preload
        .filter(|_| launch.command.len() == 2)
        .map(|names| ("GABARITO_PRELOAD".into(), names));
}
