//! The sources that Makefiles and the project files of IDEs list. They are read, never run.

use super::sources::ancestors;
use crate::model::{
    Files, extension, file_name, folder_of, joined,
    text::{captures, clean},
};
use std::collections::{BTreeMap, BTreeSet};

const NAMES: [&str; 5] = [
    "cargo.toml",
    "makefile",
    "gnumakefile",
    "makefile.win",
    "cmakelists.txt",
];
/// Code::Blocks, Dev-C++, Visual Studio and Qt Creator.
const ENDINGS: [&str; 5] = ["mk", "cbp", "dev", "vcxproj", "pro"];
/// What an object file, or a name with no ending, may stand for.
const COMPILED: [&str; 4] = ["c", "cpp", "cc", "cxx"];

pub fn is_build_file(path: &str) -> bool {
    NAMES.contains(&file_name(path).to_lowercase().as_str())
        || ENDINGS.contains(&extension(path).as_str())
}

/// The paths that a build file lists.
pub fn listed_by(path: &str, data: &[u8], files: &Files) -> BTreeSet<String> {
    let mut listed = BTreeSet::new();
    if file_name(path) == "Cargo.toml" {
        listed.insert(format!("{}src/main.rs", folder_of(path)));
    }
    let text = without_comments(data);
    let words = text.split(|c: char| c.is_whitespace() || "\"'=:;<>()".contains(c));
    for name in words.flat_map(sources_meant_by) {
        // Objects, and sources behind a variable, are often named without their folder.
        let as_written = joined(folder_of(path), &name).unwrap_or_default();
        if !files.contains_key(&as_written) {
            listed.insert(format!("{}src/{}", folder_of(path), file_name(&name)));
        }
        listed.insert(as_written);
    }
    listed
}

fn sources_meant_by(word: &str) -> Vec<String> {
    let stem = word.strip_suffix(".o").unwrap_or(word);
    if stem.is_empty() || !extension(stem).is_empty() {
        return vec![word.into()];
    }
    COMPILED
        .iter()
        .map(|ending| format!("{stem}.{ending}"))
        .collect()
}

/// The standard after C++17 that a build file around this source asks for, as compilers spell it.
pub fn newer_cpp_standard(files: &Files, source: &str) -> Option<&'static str> {
    const ASKED: &str = r"(?:std=(?:c|gnu)\+\+|CXX_STANDARD +|cxx_std_|stdcpp)(2\w)";
    let texts = texts_around(files, source);
    let asked = texts.iter().find_map(|text| captures(ASKED, text))?;
    Some(if ["20", "2a"].contains(&asked[1]) {
        "2a"
    } else {
        "2b"
    })
}

/// The macros that build files around this source set with `-DNAME=value`. The first value counts.
pub fn macros(files: &Files, source: &str) -> BTreeMap<String, String> {
    let mut macros = BTreeMap::new();
    for text in texts_around(files, source) {
        let words = text.split(|c: char| c.is_whitespace() || "()".contains(c));
        for parts in words.filter_map(|word| captures(r"^-D(\w+)=([\w.+-]+)$", word)) {
            macros
                .entry(parts[1].to_string())
                .or_insert(parts[2].to_string());
        }
    }
    macros
}

/// The build files in the source's folder and those above it, nearest first.
fn texts_around(files: &Files, source: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for folder in ancestors(source) {
        let later = files.range(folder.to_string()..);
        for (path, data) in later.take_while(|(path, _)| path.starts_with(folder)) {
            if folder_of(path) == folder && is_build_file(path) {
                texts.push(without_comments(data));
            }
        }
    }
    texts
}

fn without_comments(data: &[u8]) -> String {
    let text = clean(data);
    let lines: Vec<&str> = text
        .lines()
        .filter_map(|line| line.split('#').next())
        .collect();
    lines.join("\n")
}
