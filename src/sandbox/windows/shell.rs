//! What a job has of the system around it: a shell, the system's programs, and some variables.

use super::helper::{STEPS_ARGUMENT, system32};
use crate::sandbox::job::WORK;
use std::{env, path::PathBuf};

/// These say where Windows and its programs are. Little starts without the first.
const PASSED_ON: [&str; 7] = [
    "SystemRoot",
    "SystemDrive",
    "windir",
    "PATHEXT",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
];

/// Joins commands into one, which runs them in order until one fails.
pub fn one_after_another(commands: &[Vec<String>]) -> Vec<String> {
    let mut words = vec![own_path(), STEPS_ARGUMENT.into()];
    for command in commands {
        words.push(command.len().to_string());
        words.extend_from_slice(command);
    }
    words
}

/// Leaves the command as it is: every program is looked for on the job's `PATH`.
pub fn found_on_the_path(command: Vec<String>) -> Vec<String> {
    command
}

/// Lists the folders at the end of every job's `PATH`.
pub fn system_folders() -> Vec<PathBuf> {
    vec![system32()]
}

/// Lists the variables that this system's programs expect.
pub fn system_variables() -> Vec<(String, String)> {
    let mut variables = vec![
        ("ComSpec".into(), own_path()),
        ("USERNAME".into(), "student".into()),
    ];
    for name in ["TEMP", "TMP", "USERPROFILE"] {
        variables.push((name.into(), WORK.into()));
    }
    for name in PASSED_ON {
        if let Ok(value) = env::var(name) {
            variables.push((name.into(), value));
        }
    }
    variables
}

fn own_path() -> String {
    env::current_exe().unwrap_or_default().display().to_string()
}
