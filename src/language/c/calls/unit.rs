//! The text that the compiler sees of one source: the file with the student's own headers.
//!
//! Most sources can be read as they are written. One whose declarations depend on macros goes
//! through the real preprocessor, at the price of one more run of the compiler.

use super::link::grammar_of;
use crate::language::{
    build::{Build, Builder},
    command::as_argument,
    target::Target,
};
use crate::model::{Result, Source, file_name, folder_of, joined};
use crate::syntax::c::includes;
use itertools::Itertools;
use std::collections::BTreeSet;

/// How deep includes are followed without the preprocessor.
const MAX_DEPTH: usize = 16;
/// The flag by which a line marker says that its file is one of the system's.
const SYSTEM_FLAG: &str = "3";

/// Returns a file with each of the student's headers in place of the first `#include` of it. `None`
/// if only the preprocessor can tell which file some `#include` means.
pub fn with_headers(source: &Source, path: &str) -> Option<String> {
    expand(source, path, &mut BTreeSet::new(), 0)
}

fn expand(
    source: &Source,
    path: &str,
    seen: &mut BTreeSet<String>,
    depth: usize,
) -> Option<String> {
    if !seen.insert(path.into()) {
        return Some(String::new());
    }
    let text = source.files.get(path).filter(|_| depth < MAX_DEPTH)?.text();
    let mut expanded = String::new();
    let mut done = 0;
    for include in includes(grammar_of(source), &text) {
        let name = include.header.trim_matches(['"', '<', '>']);
        let beside = joined(folder_of(path), name).filter(|it| source.files.contains_key(it));
        let mut paths = source.files.keys();
        let is_the_systems = !paths.any(|other| file_name(other) == file_name(name));
        if include.header.starts_with('<') && is_the_systems {
            continue;
        }
        expanded += text.get(done..include.place.start)?;
        expanded += &expand(source, &beside?, seen, depth + 1)?;
        expanded.push('\n');
        done = include.place.end;
    }
    Some(expanded + text.get(done..)?)
}

/// Returns all of a program's sources and headers, one after another.
pub fn all_sources(source: &Source) -> String {
    let files = source.files.iter();
    let owned = files.filter(|(path, _)| source.language.owns(path));
    owned.map(|(_, data)| data.text()).join("\n")
}

/// Returns what the preprocessor makes of a file, less the system's headers. `None` if it fails.
pub fn preprocessed(target: &Target, path: &str, builder: &dyn Builder) -> Result<Option<String>> {
    let mut step = target.clone();
    step.build = without_files(&target.build);
    let words = ["-w", "-E", &as_argument(path), "-o", "{out}/unit.i"];
    step.build.extend(words.map(String::from));
    Ok(match builder.compile(&step)? {
        Build::Ready(built) => built.files.get("unit.i").map(|it| own_lines(&it.text())),
        Build::Refused(_) => None,
    })
}

/// Leaves out the sources of a command, and its `-o FILE`.
pub fn without_files(command: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut words = command.iter();
    while let Some(word) = words.next() {
        if word == "-o" {
            words.next();
        } else if !word.starts_with("{source") {
            kept.push(word.clone());
        }
    }
    kept
}

/// Keeps the lines that come from outside the system's headers.
fn own_lines(output: &str) -> String {
    let mut kept = String::new();
    let mut is_own = true;
    for line in output.lines() {
        if let Some(marker) = line.strip_prefix("# ") {
            is_own = is_of_an_own_file(marker);
        } else if is_own && !line.starts_with('#') {
            kept += &with_plain_letters(line);
            kept.push('\n');
        }
    }
    kept
}

/// Undoes the escapes that gcc writes for the accented letters of a name: `a\U000000f1o`.
fn with_plain_letters(line: &str) -> String {
    let mut parts = line.split("\\U");
    let mut plain = parts.next().unwrap_or_default().to_string();
    for part in parts {
        match split_off_letter(part) {
            Some((letter, rest)) => plain += &format!("{letter}{rest}"),
            None => plain += &format!("\\U{part}"),
        }
    }
    plain
}

fn split_off_letter(escape: &str) -> Option<(char, &str)> {
    let (digits, rest) = escape.split_at_checked(8)?;
    let letter = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
    Some((letter, rest))
}

/// Reads a line marker: `12 "/usr/include/stdio.h" 1 3`. The system's flag alone is not enough:
/// it is also set where the student's file uses one of the system's macros.
fn is_of_an_own_file(marker: &str) -> bool {
    let flags = marker.rsplit('"').next().unwrap_or("");
    let is_flagged = flags.split(' ').any(|flag| flag == SYSTEM_FLAG);
    !(is_flagged && marker.contains(" \"/"))
}

#[cfg(test)]
mod tests {
    use super::own_lines;

    #[test]
    fn a_systems_macro_in_the_students_line_is_kept() {
        let output = "# 1 \"/usr/include/a.h\" 1 3 4\nint theirs;\n\
            # 2 \"a.c\" 3 4\n_Bool\n# 2 \"a.c\"\nours;\n";
        assert_eq!(own_lines(output), "_Bool\nours;\n");
    }
}
