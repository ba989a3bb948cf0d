//! What Makefiles and the project files of IDEs say: which sources count, and with which flags.
//!
//! They are never run, nor parsed: any word in one that could name a source is taken to list it.

use super::{file_tree::FileTree, folders::ancestors};
use crate::model::{
    file_name, folder_of, joined, lowercase_extension,
    text::{captures, clean},
};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

const BUILD_FILE_NAMES: [&str; 5] = [
    "cargo.toml",
    "makefile",
    "gnumakefile",
    "makefile.win",
    "cmakelists.txt",
];
/// The endings of build files for make, Code::Blocks, Dev-C++, Visual Studio and Qt Creator.
const BUILD_FILE_ENDINGS: [&str; 5] = ["mk", "cbp", "dev", "vcxproj", "pro"];
/// The endings of the sources that an object file, or a name with no ending, may stand for.
const SOURCE_ENDINGS: [&str; 4] = ["c", "cpp", "cc", "cxx"];
/// Matches how make, CMake and Visual Studio ask for C++20 or later. The group is the `20`.
const NEWER_STANDARD: &str = r"(?:std=(?:c|gnu)\+\+|CXX_STANDARD +|cxx_std_|stdcpp)(2\w)";

pub fn is_build_file(path: &str) -> bool {
    BUILD_FILE_NAMES.contains(&file_name(path).to_lowercase().as_str())
        || BUILD_FILE_ENDINGS.contains(&lowercase_extension(path).as_str())
}

/// Returns the files of the tree that any of its build files lists.
pub fn listed_paths(tree: &FileTree) -> BTreeSet<String> {
    let mut listed = BTreeSet::new();
    for build_file in tree.paths_and_aliases() {
        if is_build_file(build_file)
            && let Some(origin) = tree.origin_of(build_file)
        {
            for path in paths_meant_by(tree, build_file, &tree.files[origin]) {
                if let Some(real_path) = tree.origin_of(&path) {
                    listed.insert(real_path.clone());
                }
            }
        }
    }
    listed
}

/// Returns every path that a word of a build file could mean, whether or not there is such a file.
fn paths_meant_by(tree: &FileTree, build_file: &str, data: &[u8]) -> BTreeSet<String> {
    let folder = folder_of(build_file);
    let mut paths = BTreeSet::new();
    if file_name(build_file) == "Cargo.toml" {
        paths.insert(format!("{folder}src/main.rs"));
    }
    let text = without_comments(data);
    let words = text.split(|c: char| c.is_whitespace() || "\"'=:;<>()".contains(c));
    for name in words.flat_map(names_meant_by) {
        let as_written = joined(folder, &name).unwrap_or_default();
        // Objects, and sources behind a variable, are often named without their folder.
        if !tree.files.contains_key(&as_written) {
            paths.insert(format!("{folder}src/{}", file_name(&name)));
        }
        paths.insert(as_written);
    }
    paths
}

/// Lists the file names that a word may mean. `list.o` and `list` give `list.c`, `list.cpp` and so
/// on. Any other word means itself.
fn names_meant_by(word: &str) -> Vec<String> {
    let stem = word.strip_suffix(".o").unwrap_or(word);
    if stem.is_empty() || !lowercase_extension(stem).is_empty() {
        return vec![word.into()];
    }
    SOURCE_ENDINGS
        .iter()
        .map(|ending| format!("{stem}.{ending}"))
        .collect()
}

/// Finds a standard after C++17 that a build file around this source asks for, and returns it as
/// compilers spell it: `2a` or `2b`.
pub fn newer_cpp_standard(tree: &FileTree, source: &str) -> Option<&'static str> {
    let texts = build_texts_around(tree, source);
    let asked = texts
        .iter()
        .find_map(|text| captures(NEWER_STANDARD, text))?;
    match asked[1] {
        "20" | "2a" => Some("2a"),
        _ => Some("2b"),
    }
}

/// Returns the macros that build files around this source set with `-DNAME=value`. The first value
/// of a name counts.
pub fn macros(tree: &FileTree, source: &str) -> BTreeMap<String, String> {
    let mut macros = BTreeMap::new();
    for text in build_texts_around(tree, source) {
        for word in text.split(|c: char| c.is_whitespace() || "()".contains(c)) {
            if let Some(&[_, name, value]) = captures(r"^-D(\w+)=([\w.+-]+)$", word).as_deref() {
                macros.entry(name.into()).or_insert(value.into());
            }
        }
    }
    macros
}

/// Reads the build files in the source's folder and in those above it, nearest first.
fn build_texts_around(tree: &FileTree, source: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for folder in ancestors(source) {
        for path in tree.starting_with(folder) {
            if folder_of(path) == folder && is_build_file(path) {
                texts.push(without_comments(&tree.files[path]));
            }
        }
    }
    texts
}

fn without_comments(data: &[u8]) -> String {
    clean(data)
        .lines()
        .filter_map(|line| line.split('#').next())
        .join("\n")
}

#[cfg(test)]
mod tests {
    use super::{FileTree, listed_paths, macros, newer_cpp_standard};
    use crate::model::Files;

    fn tree_with(makefile: &str) -> FileTree {
        FileTree::of(Files::from([
            ("Makefile".into(), makefile.into()),
            ("draft.c".into(), "".into()),
            ("main.c".into(), "".into()),
            ("src/list.c".into(), "".into()),
        ]))
    }

    #[test]
    fn an_object_lists_its_source_and_a_comment_lists_nothing() {
        let tree = tree_with("game: main.c list.o # draft.c\n");
        assert_eq!(
            Vec::from_iter(listed_paths(&tree)),
            ["main.c", "src/list.c"]
        );
    }

    #[test]
    fn flags_are_taken_from_a_makefile_above_the_source() {
        let tree = tree_with("FLAGS = -std=c++20 -DSIZE=3 -DSIZE=4\n");
        assert_eq!(newer_cpp_standard(&tree, "src/list.c"), Some("2a"));
        assert_eq!(macros(&tree, "src/list.c")["SIZE"], "3");
    }
}
