//! The data files that go into a program's working directory.
//!
//! A *named* file is one whose name is in a string of the program. Some students run a program from
//! its own folder and some from the project's, so a named file is put where either would find it.
//!
//! A program may also make up its files' names as it runs, so a few *unnamed* files from its folder
//! are copied too.

use crate::language::project::{BuildPlan, Sources, depth, shared_folder};
use crate::model::{Files, file_name, folder_of};
use std::collections::BTreeSet;

/// How many unnamed files are copied. They go into every run, so they are kept few and small.
const MAX_UNNAMED_FILES: usize = 32;
const MAX_UNNAMED_BYTES: usize = 1 << 20;

/// The characters that may border a file's name in a string: `data/in.txt`, `{folder}in.txt`.
const NAME_DELIMITERS: [char; 5] = ['/', '\\', '}', '"', '\''];
/// The characters that may border a file's name in a command, as in `sort <in.txt`. A name may also
/// contain them, as `my data.txt` does, so a string is tried both split at them and not.
const COMMAND_DELIMITERS: [char; 5] = [' ', '\n', '<', '>', ';'];

/// A file that the program names.
struct NamedData {
    /// The file's real path in the submission.
    origin: String,
    /// The path at which the program expects the file. It differs from `origin` if the program uses
    /// an alias, or other letter case, which works on Windows.
    path: String,
}

/// Returns the data files to copy, by their paths in the working directory. May move `plan.root` up
/// to a parent folder, so that it holds every named file.
///
/// `sorted_data_paths` lists the submission's files that belong to no language. It must be sorted.
pub fn data_files(sources: &Sources, sorted_data_paths: &[String], plan: &mut BuildPlan) -> Files {
    let all_files = &sources.tree.files;
    // The only file is the program, so there is no data to search for.
    if all_files.len() == 1 {
        return Files::new();
    }
    let named = named_files(sources, plan);
    for file in &named {
        plan.make_room_for(&file.path);
    }
    let program_folder = folder_of(&plan.main);
    let mut files = unnamed_files(all_files, sorted_data_paths, program_folder);
    for NamedData { origin, path } in named {
        // One copy serves a run from the program's folder, and one a run from the root. With the
        // root above `app/`, `app/main.py` naming `app/in.txt` gets `in.txt` and `app/in.txt`. For
        // a file outside the program's folder, the first path starts at the nearest folder that
        // holds both.
        let from_nearest_folder = &path[shared_folder(program_folder, &path).len()..];
        files.insert(from_nearest_folder.into(), all_files[&origin].clone());
        files.insert(plan.inside_root(&path).into(), all_files[&origin].clone());
    }
    files
}

/// Finds the data files whose names are in the program's strings.
fn named_files(sources: &Sources, plan: &BuildPlan) -> Vec<NamedData> {
    let mut named = Vec::new();
    for name in possible_file_names(sources, plan) {
        for path in paths_meant_by(sources, &plan.main, name) {
            if let Some(origin) = sources.tree.origin_of(path) {
                named.push(NamedData {
                    origin: origin.clone(),
                    path: format!("{}{name}", folder_of(path)),
                });
            }
        }
    }
    named
}

/// Finds the data files that a `name` in the source can mean: all of that name in or below the
/// folder of `main`, or else the closest one elsewhere.
///
/// A path in the result may be an alias, such as `in.txt` for a file that a platform renamed to
/// `in-1.txt`. `FileTree::origin_of` gives the real path.
fn paths_meant_by<'a>(sources: &'a Sources, main: &str, name: &str) -> Vec<&'a String> {
    let mut paths = Vec::from_iter(sources.with_file_name_in_any_case(name));
    // A match in the exact letter case wins. Other cases are a fallback for code written on
    // Windows.
    if paths.iter().any(|path| file_name(path) == name) {
        paths.retain(|path| file_name(path) == name);
    }
    paths.retain(|path| !sources.language.owns(path));

    let program_folder = folder_of(main);
    if paths.iter().any(|path| path.starts_with(program_folder)) {
        paths.retain(|path| path.starts_with(program_folder));
        return paths;
    }
    let closest = paths
        .into_iter()
        .max_by_key(|path| sources.closeness(main, path));
    Vec::from_iter(closest)
}

/// Collects every piece of the program's strings that could be a file's name.
fn possible_file_names<'a>(sources: &'a Sources, plan: &BuildPlan) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for part in plan.parts.values() {
        for string in strings_of(sources, &part.origin) {
            for piece in string.split(NAME_DELIMITERS) {
                names.insert(piece);
                names.extend(piece.split(COMMAND_DELIMITERS));
            }
        }
    }
    names
}

/// Lists the string literals of a source. With no grammar, or after a syntax error, some may have
/// been missed, so the whole text is added as one more string to search.
fn strings_of<'a>(sources: &'a Sources, path: &str) -> Vec<&'a str> {
    let outline = sources.outline(path);
    let mut strings = Vec::from_iter(outline.strings.iter().map(String::as_str));
    if sources.language.grammar.is_none() || !outline.parses_cleanly {
        strings.push(sources.text(path));
    }
    strings
}

/// The order in which unnamed files are taken: the shallowest first, and then the smallest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DataPriority {
    folders_down: usize,
    size: usize,
}

/// Picks as many data files in or below `program_folder` as the limits allow. Returns them by their
/// paths from that folder.
fn unnamed_files(all_files: &Files, sorted_data_paths: &[String], program_folder: &str) -> Files {
    // The paths are sorted, so those in one folder stand together.
    let first = sorted_data_paths.partition_point(|path| path.as_str() < program_folder);
    let mut paths: Vec<&String> = sorted_data_paths[first..]
        .iter()
        .take_while(|path| path.starts_with(program_folder))
        .filter(|path| all_files.contains_key(*path))
        .collect();
    paths.sort_by_cached_key(|path| DataPriority {
        folders_down: depth(path),
        size: all_files[*path].len(),
    });
    let mut files = Files::new();
    let mut bytes_left = MAX_UNNAMED_BYTES;
    for path in paths {
        let content = &all_files[path];
        if files.len() < MAX_UNNAMED_FILES && content.len() <= bytes_left {
            bytes_left -= content.len();
            files.insert(path[program_folder.len()..].into(), content.clone());
        }
    }
    files
}
