//! Finds a language's programs on this machine.

use super::{
    registry::backend_of,
    toolchain::{Toolchain, installation, output_of},
};
use crate::model::{Language, Problem};
use std::{
    env,
    path::{Path, PathBuf},
};

/// Finds a language's tool, and the programs that it needs. `python` is the value of `--python`.
pub fn find_toolchain(language: &Language, python: Option<&Path>) -> Result<Toolchain, Problem> {
    let backend = backend_of(language);
    let names = match backend.chosen_tool(python) {
        Some(chosen) => vec![chosen],
        None => backend.tool_names(language),
    };
    let Some(tool) = names.iter().find_map(|name| find_program(name)) else {
        return Err(missing_tool(&names[0].to_string_lossy(), language));
    };
    let mut toolchain = backend
        .inspect(tool, language)
        .map_err(|cause| Problem::BrokenTool {
            language: language.name.clone(),
            cause,
        })?;
    // On Windows, a compiler that needs a linker finds its own.
    let needs = language
        .needs
        .iter()
        .filter(|name| cfg!(unix) || *name != "cc");
    for name in needs {
        let path =
            find_companion(name, &toolchain.tool).ok_or_else(|| missing_tool(name, language))?;
        toolchain.readable.extend(installation(&path));
        toolchain.others.insert(name.clone(), path);
    }
    toolchain.add_dates_to_identity();
    Ok(toolchain)
}

fn missing_tool(tool: &str, language: &Language) -> Problem {
    let install = match language.install.as_str() {
        "" => tool,
        advice if cfg!(target_os = "linux") => advice,
        advice => advice.split(" (apt ").next().unwrap_or(advice),
    };
    Problem::MissingTool {
        tool: tool.into(),
        install: install.into(),
    }
}

/// Finds a program that the tool needs, such as `java` for `javac`. One installed beside the tool
/// wins over one on `PATH`, since it is of the same version.
fn find_companion(name: &str, tool: &Path) -> Option<PathBuf> {
    let beside = dunce::canonicalize(tool).map(|real| real.with_file_name(name));
    let found = beside.ok().and_then(|path| find_program(&path));
    found.or_else(|| find_program(Path::new(name)))
}

/// Finds a program by its path, or on `PATH`. Relative entries of `PATH` are passed over: the
/// working directory may be a student's.
fn find_program(name: &Path) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
    let working_directory = env::current_dir().unwrap_or_default();
    let found = which::which_in_all(name, env::join_paths(folders).ok(), working_directory);
    found.ok()?.find(|program| !is_a_stub_of_the_store(program))
}

/// Windows comes with a `python.exe` that only offers to install one. The Store's real Python is
/// found at the same path.
fn is_a_stub_of_the_store(program: &Path) -> bool {
    program
        .parent()
        .is_some_and(|folder| folder.ends_with("WindowsApps"))
        && output_of(program, &["--version"]).is_err()
}
