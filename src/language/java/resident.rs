//! The two JVMs that stay running: one compiles everyone, and one runs a single student's cases.
//!
//! Their sources are in `residents/`. Both stand in only for the table's own commands, since what a
//! pack's commands or variables do cannot be known.

use super::shareable::is_shareable;
use crate::language::{
    build::{Build, Builder},
    role::Role,
    target::Target,
};
use crate::model::{Files, Source, prefixed};
use crate::sandbox::{Bundle, Job, PROGRAM, Server};
use std::{
    path::Path,
    sync::{Arc, LazyLock},
};
use toml::{Table, Value};

const RESIDENT: &str = include_str!("residents/Resident.java");
const JAVAC: &str = include_str!("residents/Javac.java");
const HOST: &str = include_str!("residents/Host.java");

/// Lets a resident take up the descriptors that it is given.
const OPENING_JAVA_IO: &str = "--add-opens=java.base/java.io=ALL-UNNAMED";
/// Where the host's classes lie among the student's. No package starts with a dot.
const HOST_FOLDER: &str = ".host/";
/// Twice what the host gives a run.
const LEAST_LIMIT_SECONDS: f64 = 1.0;
/// How the options start that make `javac` run other people's code, or take more from a file.
const UNSHAREABLE_FLAGS: [&str; 4] = ["-proc", "--proc", "-Xplugin", "@"];

/// The compiler is started from its source, which has to be one file.
pub static COMPILERS_FILES: LazyLock<Arc<Bundle>> = LazyLock::new(|| {
    let source = format!("{RESIDENT}\n{JAVAC}");
    let files = Files::from([("Resident.java".into(), source.into())]);
    Arc::new(Bundle::new(files))
});

static TABLE: LazyLock<Table> =
    LazyLock::new(|| include_str!("../table.toml").parse().unwrap_or_default());

/// Returns the same build, as a job for the resident compiler.
pub fn compiling(target: &Target, job: &Job) -> Option<Job> {
    if !is_usual(target, "build", &target.build) || target.flags.iter().any(|it| is_unshareable(it))
    {
        return None;
    }
    let (javac, words) = job.launch.command.split_first()?;
    // The `java` on PATH may belong to another JDK.
    let java = Path::new(javac).canonicalize().ok()?.with_file_name("java");
    if !java.is_file() {
        return None;
    }
    let mut command = vec![java.display().to_string(), OPENING_JAVA_IO.into()];
    let mut arguments = Vec::new();
    for word in words {
        match word.strip_prefix("-J") {
            Some(option) => command.push(option.into()),
            None => arguments.push(word.clone()),
        }
    }
    let source = format!("{PROGRAM}/Resident.java");
    command.extend(["-cp", PROGRAM, &source, "Javac"].map(String::from));
    let server = Server::Resident {
        purpose: "compiling Java".into(),
        owner: None,
    };
    Some(for_a_resident(job, command, server, &arguments))
}

/// Returns the same run, as a job for the program's host.
pub fn hosting(target: &Target, job: &Job) -> Option<Job> {
    let limits = &job.launch.limits;
    let has_time = limits.cpu_seconds.min(limits.wall_seconds) >= LEAST_LIMIT_SECONDS;
    if !has_time || !matches!(target.role, Role::Program) || !is_usual(target, "run", &target.run) {
        return None;
    }
    let [java_with_options @ .., _cp, _folder, class] = &job.launch.command[..] else {
        return None;
    };
    let mut command = java_with_options.to_vec();
    let program = format!("-Dgabarito.program={PROGRAM}");
    let host = format!("{PROGRAM}/{HOST_FOLDER}");
    command.extend([OPENING_JAVA_IO, &program, "-cp", &host, "Resident", "Host"].map(String::from));
    let server = Server::Resident {
        purpose: "running Java".into(),
        owner: Some(target.key()),
    };
    let words = [vec![class.clone()], job.args.clone()].concat();
    Some(for_a_resident(job, command, server, &words))
}

/// Adds the host to a program's classes. `None` if its runs cannot share a JVM.
pub fn with_a_host(target: &Target, built: &Files, builder: &dyn Builder) -> Option<Bundle> {
    if !is_shareable(built) {
        return None;
    }
    let Ok(Build::Ready(host)) = builder.compile_shared(&host_for(target)) else {
        return None;
    };
    let mut files = prefixed(host.files.clone(), HOST_FOLDER);
    files.extend(built.clone());
    Some(Bundle::new(files))
}

fn host_for(target: &Target) -> Target {
    let mut language = (*target.source.language).clone();
    language.flags.clear();
    Target::plain(Source {
        language: Arc::new(language),
        main: "Host.java".into(),
        linked: vec!["Resident.java".into()],
        files: Files::from([
            ("Host.java".into(), HOST.into()),
            ("Resident.java".into(), RESIDENT.into()),
        ]),
        ..Source::default()
    })
}

fn for_a_resident(job: &Job, command: Vec<String>, server: Server, words: &[String]) -> Job {
    let mut job = job.clone();
    job.launch.command = command;
    job.launch.server = Some(server);
    job.args.clear();
    job.request = String::from_iter(words.iter().map(|word| format!("{word}\0"))).into();
    job
}

/// Whether `command` is the table's own under this key, and runs where a JVM can stay running.
fn is_usual(target: &Target, key: &str, command: &[String]) -> bool {
    let language = &target.source.language;
    let usual = TABLE.get("java").and_then(|row| row.get(key));
    cfg!(target_os = "linux")
        && usual == Some(&Value::from(command.to_vec()))
        && language.before_build.is_empty()
        && language.env.is_empty()
}

fn is_unshareable(flag: &str) -> bool {
    UNSHAREABLE_FLAGS
        .iter()
        .any(|start| flag.starts_with(start))
}
