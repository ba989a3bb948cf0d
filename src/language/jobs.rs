//! The sandbox's jobs for a target: its build, its runs, and the filling of libraries' caches.

use super::{
    command::Placeholders,
    needs::OWN_LOCALE,
    request::{brief_request, request, typed_request},
    role::Role,
    target::Target,
    task::Task,
    toolchain::Toolchain,
};
use crate::model::{Blob, Case, Files, Input, Limits, folder_of, prefixed};
use crate::sandbox::{
    Collect, Job, Launch, PROGRAM, WORK, one_after_another, system_folders, system_variables,
};
use std::{collections::BTreeMap, env, path::PathBuf};

/// The folder that a compiler writes into. No submitted file starts with a dot.
const OUT: &str = ".out";
/// Where libraries keep their caches, since a run's home is its working directory.
const LIBRARY_CACHE: &str = ".cache";
/// What a test framework gets to start in, beyond the case's own limits.
const FRAMEWORK_CPU_SECONDS: f64 = 3.0;
const FRAMEWORK_WALL_SECONDS: f64 = 9.0;
/// The usual size of a stack, which compilers are made for.
const COMPILER_STACK_MIB: u64 = 8;

/// Makes the job that compiles a target. `readable` are the paths, beyond the toolchain's, that the
/// compiler may read.
pub fn build_job(target: &Target, toolchain: &Toolchain, readable: &[PathBuf]) -> Job {
    let placeholders = placeholders(target, toolchain, OUT, Limits::TOOL);
    let mut command = placeholders.fill(&target.build);
    let earlier_steps = &target.source.language.before_build;
    if !earlier_steps.is_empty() {
        let mut steps: Vec<_> = earlier_steps
            .iter()
            .map(|step| placeholders.fill(step))
            .collect();
        steps.push(command);
        command = one_after_another(&steps);
    }
    let mut launch = launch(target, toolchain, command, Limits::TOOL, readable);
    launch.stack_mib = COMPILER_STACK_MIB;
    let mut files = target.source.files.clone();
    files.extend(toolchain.files.clone());
    Job {
        launch,
        args: Vec::new(),
        files,
        stdin: Blob::default(),
        request: Blob::default(),
        collect: Collect::Folder(OUT.into()),
    }
}

/// Makes the job that runs a target on one task. `readable` are the paths, beyond the toolchain's,
/// that the program may read.
pub fn run_job(target: &Target, toolchain: &Toolchain, task: &Task, readable: &[PathBuf]) -> Job {
    let case = task.case;
    let occasion = target.occasion(toolchain, task);
    let command = placeholders(target, toolchain, PROGRAM, task.limits).fill(&target.run);
    let mut launch = launch(target, toolchain, command, task.limits, readable);
    launch.limits.memory_mib += target.source.language.extra_memory_mib;
    if case.kind().suite().is_some() {
        launch.limits.cpu_seconds += FRAMEWORK_CPU_SECONDS;
        launch.limits.wall_seconds += FRAMEWORK_WALL_SECONDS;
    }
    let reads_python = target.backend().capabilities().runs_any_statement;
    let request = match target.role {
        Role::Calls if !reads_python => typed_request(case),
        _ if target.backend().needs_only_a_seed(&occasion) => brief_request(&occasion),
        _ => request(&occasion),
    };
    let mut job = Job {
        launch,
        args: case.input.args.clone(),
        files: working_files(target, case),
        stdin: case.input.stdin.clone(),
        request,
        collect: Collect::Named(case.comparison().output_files.clone()),
    };
    target.backend().adapt(&mut job, &occasion);
    job
}

/// Makes a job that fills the caches of the target's libraries, so that no run has to. `None` if
/// they need no cache.
pub fn warm_up_job(target: &Target, toolchain: &Toolchain) -> Option<Job> {
    let filler = target
        .backend()
        .cache_filler(&target.source, target.outline())?;
    let case = Case::bare(Input::default());
    let task = Task::plain(&case, Limits::TOOL);
    let mut job = run_job(&Target::program(&filler), toolchain, &task, &[]);
    job.collect = Collect::Folder(LIBRARY_CACHE.into());
    Some(job)
}

/// Gives a run the caches that its warm-up job made.
pub fn add_library_caches(job: &mut Job, caches: &Files) {
    let folder = format!("{LIBRARY_CACHE}/");
    job.files.extend(prefixed(caches.clone(), &folder));
}

/// Returns what a run finds in its working directory: the program's own files, and the case's.
fn working_files(target: &Target, case: &Case) -> Files {
    let source = &target.source;
    let fixtures = &case.input.fixtures;
    let mut files = source.files.clone();
    if target.runs_without_toolchain() {
        files.retain(|path, _| !source.language.owns(path));
    }
    // The case's files win, and a file that is to be written cannot be handed in ready-made.
    for reserved_path in fixtures.keys().chain(&case.comparison().output_files) {
        files.retain(|path, _| !clash(path, reserved_path));
    }
    files.extend(fixtures.clone());
    // A script in a subfolder may look for its fixtures beside itself.
    if !target.is_compiled() {
        files.extend(prefixed(fixtures.clone(), folder_of(&source.main)));
    }
    files
}

/// Whether two files cannot both exist, since one's path is the other's, or a folder of it.
fn clash(one: &str, other: &str) -> bool {
    one == other || is_folder_of(one, other) || is_folder_of(other, one)
}

fn is_folder_of(outer: &str, inner: &str) -> bool {
    inner
        .strip_prefix(outer)
        .is_some_and(|rest| rest.starts_with('/'))
}

fn placeholders<'a>(
    target: &'a Target,
    toolchain: &'a Toolchain,
    out: &'a str,
    limits: Limits,
) -> Placeholders<'a> {
    Placeholders {
        toolchain,
        source: &target.source,
        flags: &target.flags,
        class: &target.class,
        out,
        limits,
    }
}

fn launch(
    target: &Target,
    toolchain: &Toolchain,
    command: Vec<String>,
    limits: Limits,
    also_readable: &[PathBuf],
) -> Launch {
    let mut readable = [&toolchain.readable, also_readable].concat();
    // A sanitizer reads its own memory map, and reserves terabytes that it never touches.
    let has_sanitizer = has_sanitizer(target);
    if has_sanitizer {
        readable.push("/proc".into());
    }
    Launch {
        command,
        env: environment(target, toolchain).into_iter().collect(),
        limits,
        stack_mib: limits.stack_mib(),
        readable,
        unbounded_address_space: has_sanitizer,
        server: None,
    }
}

fn has_sanitizer(target: &Target) -> bool {
    let mut words = target.flags.iter().chain(&target.build);
    words.any(|word| word.starts_with("-fsanitize"))
}

/// Returns all the variables of a build or a run. Nothing of the grader's own environment is passed
/// on, and the language's variables win over the rest.
fn environment(target: &Target, toolchain: &Toolchain) -> BTreeMap<String, String> {
    let path = search_path(toolchain);
    let mut usual = vec![
        ("PATH", path.as_str()),
        ("HOME", WORK),
        ("USER", "student"),
        ("LANG", OWN_LOCALE),
        ("TZ", "UTC"),
        // One thread for numeric libraries, or the limits would depend on the number of cores.
        ("OMP_NUM_THREADS", "1"),
        ("OPENBLAS_NUM_THREADS", "1"),
    ];
    if has_sanitizer(target) {
        usual.push(("ASAN_OPTIONS", "detect_leaks=0"));
    }
    let mut variables = BTreeMap::from_iter(system_variables());
    for (name, value) in usual {
        variables.insert(name.to_string(), value.to_string());
    }
    variables.extend(toolchain.env.clone());
    variables.extend(target.source.language.env.clone());
    variables
}

/// Returns the value of `PATH`: the toolchain's folders, and then the system's.
fn search_path(toolchain: &Toolchain) -> String {
    let programs = toolchain.programs();
    let mut folders = Vec::from_iter(programs.filter_map(|it| it.parent().map(PathBuf::from)));
    folders.extend_from_slice(&toolchain.library_folders);
    folders.extend(system_folders());
    // A folder with the separator in its name cannot be listed.
    folders.retain(|folder| env::join_paths([folder]).is_ok());
    let path = env::join_paths(folders).unwrap_or_default();
    path.to_string_lossy().into()
}

#[cfg(test)]
mod tests {
    use super::clash;

    #[test]
    fn a_file_clashes_with_a_folder_of_its_name_but_not_with_a_longer_name() {
        assert!(clash("data", "data/a.txt"));
        assert!(clash("data/a.txt", "data"));
        assert!(!clash("data", "database/a.txt"));
    }
}
