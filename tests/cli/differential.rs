//! Right programs give the same under gabarito as bare. See `tests/differential/README.md`.

use crate::support::*;
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

fn programs(name: &str) -> String {
    format!("{PROJECT}/tests/differential/programs/{name}.txt")
}

/// The runner, in the Python that has the tests' tools, grading with the clean one.
fn runner(name: &str) -> Command {
    runner_with(&PYTHON, name)
}

fn runner_with(python: &Path, name: &str) -> Command {
    let mut command = Command::new("python3");
    command
        .arg(format!("{PROJECT}/tests/differential/run.py"))
        .arg(BINARY)
        .arg(programs(name));
    command.arg("--python").arg(python);
    command
}

#[track_caller]
fn agree(runner: &mut Command) {
    Ran::of(runner).exits(0).says(" agree");
}

#[test]
fn python() {
    agree(&mut runner("python"));
}

#[test]
fn notebooks() {
    if has_module("IPython") {
        agree(&mut runner("notebooks"));
    }
}

#[test]
fn libraries() {
    if has_module("pandas") {
        let python = python_with_packages();
        agree(&mut runner_with(Path::new(&python), "libraries"));
    }
}

#[test]
fn c() {
    agree(&mut runner("c"));
}

#[test]
fn cpp() {
    if has_program("c++") {
        agree(&mut runner("cpp"));
    }
}

#[test]
fn rust() {
    agree(&mut runner("rust"));
}

#[test]
fn java() {
    if has_program("javac") {
        agree(&mut runner("java"));
    }
}

#[test]
fn java_25() {
    let home = env::var_os("JAVA25").map(PathBuf::from);
    if has("JAVA25, the folder of a JDK 25", home.is_some()) {
        let path = format!(
            "{}/bin:{}",
            home.unwrap().display(),
            env::var("PATH").unwrap()
        );
        agree(runner("java25").env("PATH", path));
    }
}

#[test]
fn mixed_batches() {
    if has_module("IPython") && ["c++", "javac", "make"].into_iter().all(has_program) {
        let files = fs::read_dir(format!("{PROJECT}/tests/differential/programs")).unwrap();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        let mixed: Vec<String> = names.filter(|name| name.starts_with("mixed")).collect();
        assert!(!mixed.is_empty());
        for name in mixed {
            agree(&mut runner(name.trim_end_matches(".txt")));
        }
    }
}
