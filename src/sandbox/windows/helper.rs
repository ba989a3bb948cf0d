//! This binary as a run's shell, in place of `cmd.exe`.
//!
//! Programs often call `system("cls")` or `system("pause")`. Linux has no such commands, so there
//! they do nothing, while here they would print, and take input. All others go on to `cmd.exe`.

use crate::model::text::pattern;
use std::{
    env, io,
    os::windows::process::CommandExt,
    path::PathBuf,
    process::{self, Command, ExitCode},
    slice,
};
use windows_sys::Win32::{Globalization::lstrlenW, System::Environment::GetCommandLineW};

/// Given this first argument, the binary runs several commands, each after the count of its words.
pub const STEPS_ARGUMENT: &str = "--internal-steps";

/// Matches a line that only works the console. The group is any command that follows.
const FOR_THE_CONSOLE: &str =
    r"(?i)^[\s@]*(?:cls|pause|chcp|color|title|mode|timeout)\b[^&|]*(?:[&|]+(.*))?$";
/// What Linux's shell gives for a command that it does not have.
const NOT_FOUND: i32 = 127;

/// Does a shell's job, if this process was started as one.
pub fn serve_if_helper() -> Option<ExitCode> {
    let code = match env::args_os().nth(1)?.to_str()? {
        "/c" | "/C" => run_line(&line_after_the_switch()),
        STEPS_ARGUMENT => run_steps(&Vec::from_iter(env::args().skip(2))),
        _ => return None,
    };
    // `ExitCode` would keep only a byte of it.
    process::exit(code.unwrap_or(NOT_FOUND))
}

pub fn system32() -> PathBuf {
    let root = env::var_os("SystemRoot").unwrap_or(r"C:\Windows".into());
    PathBuf::from(root).join("System32")
}

/// Returns the rest of our command line as it was written, since `cmd.exe` has quotes of its own.
fn line_after_the_switch() -> String {
    // SAFETY: the system's text ends in NUL, and lasts as long as the process.
    let line = unsafe {
        let start = GetCommandLineW();
        slice::from_raw_parts(start, lstrlenW(start) as usize)
    };
    let line = String::from_utf16_lossy(line);
    let split = line.split_once(" /c ").or(line.split_once(" /C "));
    split.unwrap_or_default().1.into()
}

fn run_line(line: &str) -> io::Result<i32> {
    let unquoted = line.trim().trim_matches('"');
    if let Some(found) = pattern(FOR_THE_CONSOLE).and_then(|it| it.captures(unquoted)) {
        return match found.get(1) {
            Some(rest) => run_line(rest.as_str()),
            None => Ok(NOT_FOUND),
        };
    }
    let shell = system32().join("cmd.exe");
    let mut command = Command::new(&shell);
    command.env("ComSpec", &shell).arg("/c").raw_arg(line);
    Ok(command.status()?.code().unwrap_or(1))
}

fn run_steps(mut words: &[String]) -> io::Result<i32> {
    while let [count, rest @ ..] = words {
        let count = count.parse().map_err(io::Error::other)?;
        let Some(([program, arguments @ ..], later)) = rest.split_at_checked(count) else {
            return Err(io::ErrorKind::InvalidInput.into());
        };
        let status = Command::new(program).args(arguments).status()?;
        if !status.success() {
            return Ok(status.code().unwrap_or(1));
        }
        words = later;
    }
    Ok(0)
}
