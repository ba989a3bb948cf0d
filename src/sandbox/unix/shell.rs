//! What a job has of the system around it: a shell, the system's programs, and some variables.

use crate::sandbox::job::WORK;
use std::path::PathBuf;

/// Joins commands into one, which runs them in order until one fails.
pub fn one_after_another(commands: &[Vec<String>]) -> Vec<String> {
    let lines: Vec<String> = commands.iter().map(|words| shell_line(words)).collect();
    vec!["/bin/sh".into(), "-c".into(), lines.join(" && ")]
}

/// Quotes a command for the shell. A word with a NUL in it cannot be quoted, so such a command
/// becomes `false`, which fails.
fn shell_line(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or("false".into())
}

/// Makes a command look on the job's `PATH` for a program that it gives only the name of.
pub fn found_on_the_path(mut command: Vec<String>) -> Vec<String> {
    if !command.first().is_some_and(|program| program.contains('/')) {
        command.insert(0, "/usr/bin/env".into());
    }
    command
}

/// Lists the folders at the end of every job's `PATH`.
pub fn system_folders() -> Vec<PathBuf> {
    ["/usr/local/bin", "/usr/bin", "/bin"]
        .map(PathBuf::from)
        .into()
}

/// Lists the variables that this system's programs expect.
pub fn system_variables() -> Vec<(String, String)> {
    vec![("TMPDIR".into(), WORK.into())]
}
