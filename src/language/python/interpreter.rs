//! Asks a Python about itself, by running `probe.py` in it.

use crate::language::toolchain::{Toolchain, output_of};
use std::path::{Path, PathBuf};

const OLDEST_VERSION: [u32; 2] = [3, 8];

/// Learns a Python's version, modules and folders. The error says why it cannot be used.
pub fn inspect(tool: &Path) -> Result<Toolchain, String> {
    let answer = output_of(tool, &["-c", include_str!("probe.py")])?;
    let lines: Vec<&str> = answer.lines().collect();
    let [
        executable,
        version,
        modules,
        user_base,
        package_folders,
        paths @ ..,
    ] = &lines[..]
    else {
        return Err(format!("{} does not answer as Python does", tool.display()));
    };
    if is_too_old(version) {
        return Err(format!(
            "Python {version} is too old: 3.8 or later is needed"
        ));
    }
    let mut env = Vec::new();
    // A run has another home, and would not find the packages of `pip install --user`.
    if !user_base.is_empty() {
        env.push(("PYTHONUSERBASE".into(), user_base.to_string()));
    }
    Ok(Toolchain {
        // This is the interpreter behind any shim, such as pyenv's, which would slow every start.
        tool: executable.into(),
        readable: readable(Path::new(executable), paths),
        library_folders: conda_libraries(Path::new(executable)),
        env,
        standard_modules: modules.split_whitespace().map(String::from).collect(),
        identity: version.to_string(),
        package_folders: package_folders
            .split_terminator('\t')
            .map(PathBuf::from)
            .collect(),
        ..Toolchain::default()
    })
}

/// Anaconda on Windows keeps here what its modules load.
fn conda_libraries(executable: &Path) -> Vec<PathBuf> {
    let folder = executable.with_file_name("Library").join("bin");
    Vec::from_iter(folder.is_dir().then_some(folder))
}

fn is_too_old(version: &str) -> bool {
    let numbers = version.split('.').map(|part| part.parse().unwrap_or(0));
    numbers.lt(OLDEST_VERSION)
}

fn readable(executable: &Path, paths: &[&str]) -> Vec<PathBuf> {
    let mut readable: Vec<PathBuf> = paths.iter().map(PathBuf::from).collect();
    if let Ok(real) = executable.canonicalize() {
        readable.push(real);
    }
    readable.retain(|path| path.exists());
    readable.sort();
    readable.dedup();
    readable
}

#[cfg(test)]
mod tests {
    use super::is_too_old;

    #[test]
    fn versions_are_compared_as_numbers() {
        assert!(is_too_old("3.7.17"));
        assert!(!is_too_old("3.8.0"));
        assert!(!is_too_old("3.10.1"));
    }
}
