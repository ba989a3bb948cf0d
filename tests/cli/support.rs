//! A scratch folder to run gabarito in, and ways to read what it answered.

use serde_json::{Value, json};
use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    sync::LazyLock,
    time::{Duration, Instant},
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_gabarito");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// A clean venv: what is installed beside the machine's Python would slow every start, or change it.
pub static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = PathBuf::from(concat!(env!("CARGO_TARGET_TMPDIR"), "/venv"));
    let lock = fs::File::create(folder.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    if !folder.join("bin/python3").exists() {
        let made = Command::new("python3")
            .args(["-m", "venv", "--clear", "--without-pip"])
            .arg(&folder)
            .status();
        assert!(made.expect("the tests need python3").success());
    }
    folder.join("bin/python3")
});

pub const SUM: &str = "a, b = map(int, input().split())\nprint(a + b)\n";

pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Desk {
        let folder = tempfile::Builder::new().prefix("desk").tempdir().unwrap();
        fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o755)).unwrap();
        Desk(folder)
    }

    /// A pack with one exercise, `ex`, whose only criterion has this body.
    pub fn with(criterion: &str) -> Desk {
        Desk::with_top("", criterion)
    }

    pub fn with_top(top: &str, criterion: &str) -> Desk {
        let desk = Desk::new();
        desk.write(
            "cases/ex/exercise.toml",
            format!("format = 1\n{top}\n[[criterion]]\nid = 'all'\npoints = 1\n{criterion}\n"),
        );
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, data: impl AsRef<[u8]>) -> &Desk {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), data).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} lacks {old}");
        self.write(name, self.read(name).replace(old, new));
    }

    /// Every file below a folder, with its bytes.
    pub fn tree(&self, name: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let root = self.path(name);
        let files = walkdir::WalkDir::new(&root)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let mut all: Vec<_> = files
            .map(|entry| {
                (
                    entry.path().strip_prefix(&root).unwrap().into(),
                    fs::read(entry.path()).unwrap(),
                )
            })
            .collect();
        all.sort();
        all
    }

    /// Any program, run here with nothing of the surroundings that changes what gabarito does.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        let path = format!(
            "{}:{}",
            PYTHON.parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        command
            .current_dir(self.path(""))
            .stdin(Stdio::null())
            .env("PATH", path)
            .env("LC_ALL", "C.UTF-8");
        for name in [
            "CI",
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "NO_COLOR",
            "CLICOLOR_FORCE",
            "COLUMNS",
        ] {
            command.env_remove(name);
        }
        // Shared, so that references and judges are compiled once for all tests.
        command.env(
            "GABARITO_CACHE_DIR",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
        );
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Grades this source as `ex.py`.
    pub fn grade(&self, source: &str) -> Ran {
        self.write("ex.py", source).run("grade ex.py --format json")
    }
}

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(
        Output {
            status,
            stdout,
            stderr,
        }: Output,
    ) -> Ran {
        let (stdout, stderr) = (
            String::from_utf8(stdout).unwrap(),
            String::from_utf8(stderr).unwrap(),
        );
        assert!(!stderr.contains("panicked at src"), "{stderr}");
        Ran {
            code: status.code().unwrap_or(-1),
            stdout,
            stderr,
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Ran {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Ran {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "{text:?} in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON:\n{}\n{}", self.stdout, self.stderr))
    }

    pub fn score(&self) -> Option<f64> {
        self.json()["submissions"][0]["score"].as_f64()
    }

    pub fn criteria(&self) -> Vec<Value> {
        items(&self.json()["submissions"][0]["exercises"])
            .iter()
            .flat_map(|exercise| items(&exercise["criteria"]))
            .collect()
    }

    pub fn cases(&self) -> Vec<Value> {
        self.criteria()
            .iter()
            .flat_map(|criterion| items(&criterion["cases"]))
            .collect()
    }

    /// The verdicts in order, with spaces between.
    pub fn verdicts(&self) -> String {
        self.cases()
            .iter()
            .map(|case| case["verdict"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[track_caller]
    pub fn gives(self, verdicts: &str) -> Ran {
        assert_eq!(
            self.verdicts(),
            verdicts,
            "\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }
}

pub fn items(list: &Value) -> Vec<Value> {
    list.as_array().unwrap().clone()
}

pub fn sample(exercise: &str, name: &str) -> String {
    fs::read_to_string(format!(
        "{PROJECT}/cases/{exercise}/samples/{name}/{exercise}.py"
    ))
    .unwrap()
}

/// Whether a test can go on. What it lacks is reported, and under CI is a failure.
pub fn has(what: &str, is_present: bool) -> bool {
    if !is_present {
        assert!(std::env::var_os("CI").is_none(), "this test needs {what}");
        // Written directly, since the test harness would swallow eprintln.
        let name = std::thread::current().name().unwrap_or("").to_string();
        std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped {name}: it needs {what}\n").as_bytes(),
        )
        .unwrap();
    }
    is_present
}

pub fn has_program(name: &str) -> bool {
    has(
        name,
        std::env::split_paths(&std::env::var_os("PATH").unwrap())
            .any(|folder| folder.join(name).is_file()),
    )
}

#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "never happened: {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The ids of the processes that have this text in their command line.
pub fn processes(marker: &str) -> Vec<String> {
    let listing = Command::new("ps")
        .args(["-A", "-ww", "-o", "pid=,args="])
        .output()
        .unwrap();
    let listing = String::from_utf8_lossy(&listing.stdout);
    let marked = listing.lines().filter(|line| line.contains(marker));
    marked
        .filter_map(|line| line.split_whitespace().next())
        .map(String::from)
        .collect()
}

pub fn running(marker: &str) -> usize {
    processes(marker).len()
}

impl Desk {
    /// Writes `moodle.zip` and `canvas.zip`, and gives what each student's id should come to.
    pub fn downloads(&self) -> Value {
        let arguments = ["tests/cli/make_class.py", "cases/hitbox/samples"]
            .map(|path| format!("{PROJECT}/{path}"));
        Ran::of(self.program(&*PYTHON).args(arguments))
            .exits(0)
            .json()
    }

    /// A class of the bundled hitbox, in `class/`: each student's name and sample.
    pub fn class(students: &[(&str, &str)]) -> Desk {
        let desk = Desk::new();
        for (name, kind) in students {
            desk.write(&format!("class/{name}/hitbox.py"), sample("hitbox", kind));
        }
        desk
    }
}

/// Whether the Python on `PATH` has a package that some tests use as an independent tool.
pub fn has_module(name: &str) -> bool {
    has(
        &format!("Python's {name}"),
        Desk::new()
            .tool_python()
            .args(["-c", &format!("import {name}")])
            .output()
            .unwrap()
            .status
            .success(),
    )
}

/// The Python on `PATH`, which has the packages that `has_module` finds.
pub fn python_with_packages() -> String {
    let mut python = Desk::new().tool_python();
    python
        .current_dir(PROJECT)
        .args(["-c", "import sys; print(sys.executable)"]);
    Ran::of(&mut python).exits(0).stdout.trim().into()
}

impl Desk {
    pub fn tool_python(&self) -> Command {
        let mut command = Command::new("python3");
        command.current_dir(self.path(""));
        command
    }
}

impl Desk {
    /// A pack whose exercise, `ex`, is to print the product of two numbers.
    pub fn product() -> Desk {
        Desk::with("[[criterion.case]]\nid = 'a'\nstdin = \"6\\n7\\n\"\nstdout = \"42\\n\"")
    }

    /// A pack whose exercise, `ex`, has a case for each of these sessions.
    pub fn sessions(sessions: &[&str]) -> Desk {
        let mut cases = String::new();
        for (number, session) in sessions.iter().enumerate() {
            cases += &format!("[[criterion.case]]\nid = 'c{number}'\ncalls = '''\n{session}'''\n");
        }
        Desk::with(&cases)
    }

    /// Grades a folder that holds just these files.
    pub fn grade_files(&self, files: &[(&str, &str)]) -> Ran {
        let _ = fs::remove_dir_all(self.path("work"));
        for (name, text) in files {
            self.write(&format!("work/{name}"), text);
        }
        self.run("grade work --format json")
    }

    /// Packs a folder into a zip of the same name, and removes it.
    pub fn zip(&self, folder: &str) {
        let script = "import shutil, sys; shutil.make_archive(sys.argv[1], 'zip', sys.argv[1])";
        Ran::of(self.program(&*PYTHON).args(["-c", script, folder])).exits(0);
        fs::remove_dir_all(self.path(folder)).unwrap();
    }
}

pub const PRODUCT: &str = "print(int(input()) * int(input()))\n";
pub const NOT_THE_PRODUCT: &str = "print(int(input()) + int(input()))\n";

/// A notebook with these code cells.
pub fn notebook(cells: &[&str]) -> String {
    let cells = cells
        .iter()
        .map(|source| json!({ "cell_type": "code", "source": source }));
    json!({ "nbformat": 4, "cells": Vec::from_iter(cells) }).to_string()
}

impl Ran {
    /// Each student's name and score, as `ana=1.0`, with `null` for one who was not graded.
    pub fn scores(&self) -> Vec<String> {
        let students = items(&self.json()["submissions"]);
        students
            .iter()
            .map(|it| format!("{}={}", it["name"].as_str().unwrap(), it["score"]))
            .collect()
    }

    /// The file that was graded for the first exercise.
    pub fn file(&self) -> Value {
        self.json()["submissions"][0]["exercises"][0]["file"].clone()
    }
}
