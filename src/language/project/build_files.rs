//! The sources that Makefiles and the project files of IDEs list. They are read, never run.

use super::sources::ancestors;
use crate::model::{
    Files, extension, file_name, folder_of, joined,
    text::{captures, clean},
};
use std::collections::BTreeSet;

const NAMES: [&str; 5] =
    ["cargo.toml", "makefile", "gnumakefile", "makefile.win", "cmakelists.txt"];
/// Code::Blocks, Dev-C++, Visual Studio and Qt Creator.
const ENDINGS: [&str; 5] = ["mk", "cbp", "dev", "vcxproj", "pro"];
/// What an object file may have been made from.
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
    for line in clean(data).lines() {
        let before_comment = line.split('#').next().unwrap_or("");
        for word in before_comment.split(|c: char| c.is_whitespace() || "\"'=:;<>()".contains(c)) {
            for name in sources_meant_by(word) {
                // Objects, and sources behind a variable, are often named without their folder.
                let places = [name.clone(), format!("src/{}", file_name(&name))];
                let mut paths = places.iter().filter_map(|place| joined(folder_of(path), place));
                let first = paths.next().unwrap_or_default();
                let is_there = files.contains_key(&first);
                listed.extend(paths.filter(|_| !is_there));
                listed.insert(first);
            }
        }
    }
    listed
}

fn sources_meant_by(word: &str) -> Vec<String> {
    match word.strip_suffix(".o") {
        Some(stem) => COMPILED.iter().map(|ending| format!("{stem}.{ending}")).collect(),
        None if word.contains('.') => vec![word.into()],
        None => Vec::new(),
    }
}

/// The standard after C++17 that a build file around this source asks for, as compilers spell it.
pub fn newer_cpp_standard(files: &Files, source: &str) -> Option<&'static str> {
    const ASKED: &str = r#"(?m)^[^#\n]*(?:std=(?:c|gnu)\+\+|CXX_STANDARD +|cxx_std_|stdcpp)(2\w)"#;
    let in_folder = |folder: &str| {
        let later = files.range(folder.to_string()..);
        let inside = later.take_while(|(path, _)| path.starts_with(folder));
        let mut build_files =
            inside.filter(|(path, _)| folder_of(path) == folder && is_build_file(path));
        build_files.find_map(|(_, data)| Some(captures(ASKED, &clean(data))?[1].to_string()))
    };
    let asked = ancestors(source).find_map(in_folder)?;
    Some(if ["20", "2a"].contains(&asked.as_str()) { "2a" } else { "2b" })
}
