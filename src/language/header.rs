//! A standard header of C++ that is compiled once, for all the builds that start by including it.
//!
//! GCC does the rest. It takes `iostream.gch` in place of `iostream` only where a source includes
//! that before anything else, and with the same options. So no source gets an include that it lacks.

use super::target::Target;
use crate::model::text::is_match;
use crate::sandbox::{Job, temporary_folder};
use serde::Serialize;
use std::{
    fs, io,
    path::Path,
    process::{Command, Stdio},
};
use tempfile::TempDir;

/// The headers that beginners start with, and that take most of a build's time.
const SLOW_HEADERS: [&str; 2] = ["bits/stdc++.h", "iostream"];
/// The options that the header is compiled with too. That is done unconfined, so none names a file.
const SHARED_OPTION: &str = r"(?x-u)^-(?: std=[\w+]+ | O\w? | g\d? | pipe | pthread
    | f(?:no-)?sanitize(?:-recover)?=[\w,-]+ | ftrivial-auto-var-init=\w+ | D_GLIBCXX_ASSERTIONS )$";
/// The words that mean nothing to a header: files, and the options for warnings and for linking.
const OTHER_WORD: &str = r"^(?:[^-@].*|-[ow]|-xnone|-pedantic.*|-[lL].+|-W[^p].*|-Wp[^,].*)$";

#[derive(Serialize)]
pub struct Header {
    name: &'static str,
    /// The compiler, and its options.
    command: Vec<String>,
}

impl Header {
    /// Returns the slow header that the target starts with. `None` if the job has any option or
    /// variable that might make its compiler see another text there.
    pub(super) fn first_in(target: &Target, job: &Job) -> Option<Header> {
        let include = target.outline().imports.first()?.strip_prefix('<')?;
        let name = SLOW_HEADERS
            .into_iter()
            .find(|name| include.strip_suffix('>') == Some(name))?;
        let language = &target.source.language;
        let sets_a_path = language.env.keys().any(|name| name.ends_with("PATH"));
        if sets_a_path || !language.before_build.is_empty() || target.build[0] != "{tool}" {
            return None;
        }
        let (tool, words) = job.launch.command.split_first()?;
        let command = [vec![tool.clone()], shared_options(words)?].concat();
        Some(Header { name, command })
    }

    /// Makes a folder with what a build needs. The compiler is given nothing of a student's.
    pub fn precompile(&self, job: &Job) -> io::Result<TempDir> {
        let temporary = temporary_folder()?;
        let folder = temporary.path();
        let name = self.name;
        let header = folder.join(name);
        fs::create_dir_all(header.parent().unwrap_or(folder))?;
        // GCC looks here for the header itself when a source includes it a second time.
        fs::write(header, format!("#include_next <{name}>\n"))?;
        fs::write(folder.join("source.hpp"), format!("#include <{name}>\n"))?;
        let search_path = job.launch.env.iter().filter(|(name, _)| name == "PATH");
        let status = Command::new(&self.command[0])
            .args(&self.command[1..])
            .args(["source.hpp", "-o", &format!("{name}.gch")])
            .current_dir(folder)
            .env_clear()
            .envs(search_path.cloned())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?;
        if !status.success() {
            return Err(io::Error::other("the header does not compile"));
        }
        Ok(temporary)
    }
}

/// Returns the same build, able to find the header that was precompiled into this folder.
pub fn with_header_in(folder: &Path, job: &Job) -> Job {
    let mut job = job.clone();
    let variable = ("CPLUS_INCLUDE_PATH".into(), folder.display().to_string());
    job.launch.env.push(variable);
    job.launch.readable.push(folder.into());
    job
}

/// Picks the options that a header needs from a build's words. `None` if any word is unknown.
fn shared_options(words: &[String]) -> Option<Vec<String>> {
    let mut options = Vec::new();
    for word in words {
        if is_match(SHARED_OPTION, word) {
            options.push(word.clone());
        } else if !is_match(OTHER_WORD, word) {
            return None;
        }
    }
    Some(options)
}

#[cfg(test)]
mod tests {
    use super::shared_options;

    fn options_in(line: &str) -> Option<String> {
        let words: Vec<String> = line.split(' ').map(String::from).collect();
        Some(shared_options(&words)?.join(" "))
    }

    #[test]
    fn files_and_warnings_are_left_out() {
        let line = "-std=gnu++17 -O1 -Wall -Wpedantic -o .out/program a.cpp -lm -pthread";
        assert_eq!(options_in(line).unwrap(), "-std=gnu++17 -O1 -pthread");
    }

    #[test]
    fn an_option_that_may_change_the_header_or_name_a_file_rules_it_out() {
        for option in [
            "-Ilib",
            "-include",
            "-Wp,-Ilib",
            "-fplugin=a.so",
            "@options",
        ] {
            assert_eq!(options_in(&format!("-O1 {option} a.cpp")), None, "{option}");
        }
    }
}
