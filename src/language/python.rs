//! What Python runs get beyond the language table: the start-up hook, the adapter and the fork server.

use super::{Task, Toolchain};
use crate::model::{Files, Source, extension, stem, text::pattern};
use crate::sandbox::{Bundle, Launch, PROGRAM};
use std::sync::{Arc, LazyLock};

pub static HOOKS: LazyLock<Arc<Bundle>> = LazyLock::new(|| {
    let files = [
        ("sitecustomize.py", include_str!("python/sitecustomize.py")),
        ("adapter.py", include_str!("python/adapter.py")),
        ("program.py", include_str!("python/program.py")),
        ("calls.py", include_str!("python/calls.py")),
        ("semaphores.py", include_str!("python/semaphores.py")),
    ];
    Arc::new(Bundle::new(
        files.into_iter().map(|(name, text)| (name.into(), text.into())).collect(),
    ))
});

/// Standard modules whose import neither reads the run's surroundings nor starts anything.
const SAFE_TO_PRELOAD: &str = "abc array bisect calendar cmath collections contextlib copy csv dataclasses \
    datetime decimal enum fractions functools heapq itertools json math numbers operator pathlib pprint \
    queue random re statistics string struct textwrap types typing unicodedata";

/// The modules that a fork server may import ahead of this program.
pub fn preload(source: &Source, toolchain: &Toolchain, fixtures: &Files) -> String {
    let is_standard = |path: &String| {
        let name = stem(path.split('/').next().unwrap_or(path));
        toolchain.standard_modules.is_empty()
            || toolchain.standard_modules.iter().any(|module| module == name)
    };
    // The student's own random.py must win over Python's, as it would in a fresh start.
    if source
        .files
        .keys()
        .chain(fixtures.keys())
        .filter(|path| extension(path) == "py")
        .any(is_standard)
    {
        return String::new();
    }
    let text = source.text();
    let imports = pattern(r"(?m)^(?:import ([^#;\n]+)|from ([a-z]+))");
    let lines = imports.iter().flat_map(|imports| imports.captures_iter(&text));
    let lists = lines.filter_map(|line| line.get(1).or(line.get(2)));
    let names: Vec<&str> = lists
        .flat_map(|list| list.as_str().split(','))
        .filter_map(|name| name.split_whitespace().next())
        .collect();
    SAFE_TO_PRELOAD
        .split_whitespace()
        .filter(|safe| names.contains(safe))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn adapt(launch: &mut Launch, main: &str, task: &Task, preload: Option<String>) {
    let rules = &task.case.recipe.rules;
    let needs_adapter = task.call_main
        || task.supplied.is_some()
        || [
            task.case.input.calls.len(),
            task.case.expected.reads.len(),
            task.stand_ins.len(),
            rules.watch.len(),
            rules.must_call.len(),
        ] != [0; 5];
    if needs_adapter {
        for part in launch.command.iter_mut().filter(|part| *part == main) {
            *part = format!("{PROGRAM}/adapter.py");
        }
    }
    let options = [
        ("free-sleep", task.free_sleep),
        ("made-up-date", rules.judge.is_some()),
        ("adapter", needs_adapter),
    ];
    let options: Vec<&str> =
        options.into_iter().filter_map(|(name, on)| on.then_some(name)).collect();
    let env = [
        ("GABARITO_PYTHON", options.join(" ").as_str()),
        ("PYTHONPATH", PROGRAM),
        ("PYTHONHASHSEED", "0"),
        ("PYTHONUTF8", "1"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
    ]
    .map(|(name, value)| (name.to_string(), value.to_string()));
    launch.env.retain(|(name, _)| env.iter().all(|(ours, _)| ours != name));
    launch.env.extend(env);
    // With options of the pack's own, such as -I, the hook may never run.
    launch.fork_server = preload
        .filter(|_| launch.command.len() == 2)
        .map(|names| ("GABARITO_PRELOAD".into(), names));
}
