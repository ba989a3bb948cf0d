//! How our code gets into a Python run.
//!
//! Python imports `sitecustomize.py` from `PYTHONPATH` before any program, and that hook reads the
//! variables set here. A plain run then goes on to the student's file. Any other starts in
//! `adapter.py`, which hands over to the modules that it needs.

use super::imports;
use crate::language::{backend::Occasion, command::as_argument, task::Task};
use crate::model::Files;
use crate::sandbox::{Bundle, Job, Launch, PROGRAM, Server};
use std::sync::{Arc, LazyLock};

const HOOK_FILES: [(&str, &str); 21] = [
    ("sitecustomize.py", include_str!("hooks/sitecustomize.py")),
    ("fork_server.py", include_str!("hooks/fork_server.py")),
    ("adapter.py", include_str!("hooks/adapter.py")),
    ("values.py", include_str!("hooks/values.py")),
    ("contents.py", include_str!("hooks/contents.py")),
    ("student.py", include_str!("hooks/student.py")),
    ("trees.py", include_str!("hooks/trees.py")),
    ("ahead.py", include_str!("hooks/ahead.py")),
    ("notebook.py", include_str!("hooks/notebook.py")),
    ("program.py", include_str!("hooks/program.py")),
    ("loading.py", include_str!("hooks/loading.py")),
    ("session.py", include_str!("hooks/session.py")),
    ("prompt.py", include_str!("hooks/prompt.py")),
    ("calls.py", include_str!("hooks/calls.py")),
    ("suite.py", include_str!("hooks/suite.py")),
    ("scene.py", include_str!("hooks/scene.py")),
    ("pitfalls.py", include_str!("hooks/pitfalls.py")),
    ("crashes.py", include_str!("hooks/crashes.py")),
    ("inspection.py", include_str!("hooks/inspection.py")),
    ("semaphores.py", include_str!("hooks/semaphores.py")),
    ("windows.py", include_str!("hooks/windows.py")),
];

pub static HOOKS: LazyLock<Arc<Bundle>> = LazyLock::new(|| {
    let files = HOOK_FILES.map(|(name, text)| (name.into(), text.into()));
    Arc::new(Bundle::new(Files::from(files)))
});

/// Sets a job up to run our hooks: its variables, the script to start, and any fork server.
pub fn adapt(job: &mut Job, occasion: &Occasion) {
    let launch = &mut job.launch;
    let modules = adapter_modules(occasion);
    if !modules.is_empty() {
        start_in_the_adapter(launch, &occasion.source.main);
    }
    set_variable(
        launch,
        "GABARITO_PYTHON",
        &hook_options(occasion.task).join(" "),
    );
    set_variable(launch, "GABARITO_MODULES", &modules.join(" "));
    set_variable(launch, "PYTHONPATH", PROGRAM);
    set_variable(launch, "PYTHONHASHSEED", "0");
    set_variable(launch, "PYTHONUTF8", "1");
    set_variable(launch, "PYTHONDONTWRITEBYTECODE", "1");
    // There is no screen, and no one to close a chart's window.
    set_variable(launch, "MPLBACKEND", "Agg");

    // With options of the pack's own, such as -I, the hook that serves forks may never run.
    let has_options = launch.command.len() != 2;
    if occasion.task.warm && !has_options {
        let preload = preloaded_modules(occasion, &job.files);
        launch.server = Some(Server::Forking {
            variable: "GABARITO_PRELOAD".into(),
            value: preload.join(" "),
        });
    }
}

fn preloaded_modules(occasion: &Occasion, files: &Files) -> Vec<&'static str> {
    let libraries = imports::libraries_to_preload(occasion.outline, occasion.toolchain, files);
    // Under a judge, a library that asks the time as it loads moves the run's random numbers on.
    if libraries.is_empty() || occasion.task.case.kind().is_judged() {
        return imports::to_preload(occasion.outline, occasion.toolchain, files);
    }
    // With no standard module listed, all students who use these libraries share one server.
    libraries
}

pub fn uses_an_adapter(occasion: &Occasion) -> bool {
    !adapter_modules(occasion).is_empty()
}

/// Lists the hook modules that the run needs, ending in the adapter to start. With none, Python
/// runs the student's file directly.
fn adapter_modules(Occasion { source, task, .. }: &Occasion) -> Vec<&'static str> {
    let mut modules = vec!["contents", "values", "student", "trees", "ahead"];
    if source.is_notebook() {
        modules.push("notebook");
    }
    if task.case.input.is_doctest() {
        modules.push("prompt");
    }
    if task.case.kind().suite().is_some() {
        modules.extend(["loading", "suite"]);
    } else if task.case.has_code_after_main() {
        modules.push("program");
    } else if !task.case.runs_whole_program() {
        modules.extend(["loading", "session", "calls"]);
    } else if source.is_notebook() || reaches_into_the_program(task) {
        modules.push("program");
    } else {
        modules.clear();
    }
    if task.complaint.is_some() {
        modules.extend(["scene", "pitfalls", "crashes", "inspection"]);
    }
    modules
}

fn reaches_into_the_program(task: &Task) -> bool {
    let case = task.case;
    let adds_code = task.supplied.is_some() || !task.stand_ins.is_empty();
    let watches = !case.kind().watched().is_empty() || !case.conduct().must_call.is_empty();
    let is_a_second_run = task.records_reads || task.complaint.is_some();
    adds_code || watches || task.call_main || is_a_second_run
}

fn start_in_the_adapter(launch: &mut Launch, main_file: &str) {
    let main_file = as_argument(main_file);
    for word in &mut launch.command {
        if *word == main_file {
            *word = format!("{PROGRAM}/adapter.py");
        }
    }
}

fn hook_options(task: &Task) -> Vec<&'static str> {
    let mut options = Vec::new();
    if task.free_sleep {
        options.push("free-sleep");
    }
    if task.case.kind().is_judged() {
        options.push("made-up-date");
    }
    options
}

/// Sets a variable of the run, replacing any value that the pack gave it.
fn set_variable(launch: &mut Launch, name: &str, value: &str) {
    launch.env.retain(|(other, _)| other != name);
    launch.env.push((name.into(), value.into()));
}
