//! The data files that go into a program's working directory.
//!
//! Some authors run a program from its own folder and some from the project's, so a file that it
//! names is put where either would find it. A program may also make up its files' names as it runs,
//! so a few of the others that lie with it go along.

use crate::language::project::{BuildPlan, Sources, depth, shared_folder};
use crate::model::{Files, file_name, folder_of};
use std::collections::BTreeSet;

/// Data files that the source never names are copied into every run, so they are kept few.
const MAX_UNNAMED_FILES: usize = 32;
const MAX_UNNAMED_BYTES: usize = 1 << 20;

/// What may stand around a file's name in a string, as in `data/in.txt` or `{folder}in.txt`.
const AROUND_A_NAME: [char; 5] = ['/', '\\', '}', '"', '\''];
/// Likewise in a command, as in `sort <in.txt`. A name may also have these in it.
const AROUND_A_WORD: [char; 5] = [' ', '\n', '<', '>', ';'];

/// A file that the program names.
struct NamedData {
    /// Its path as it was handed in.
    origin: String,
    /// Its path, with the file name as the program spells it: Windows ignores letter case.
    path: String,
}

/// By their paths from the plan's root, which may have to move out to hold them. `data` has the
/// paths, in order, of the files that belong to no language.
pub fn data_files(sources: &Sources, data: &[String], plan: &mut BuildPlan) -> Files {
    let all = &sources.tree.files;
    if all.len() == 1 {
        return Files::new();
    }
    let named = named_files(sources, plan);
    for file in &named {
        plan.make_room_for(&file.path);
    }
    let home = folder_of(&plan.main);
    let mut files = unnamed_files(all, data, home);
    for NamedData { origin, path } in named {
        let from_nearest_folder = &path[shared_folder(home, &path).len()..];
        files.insert(from_nearest_folder.into(), all[&origin].clone());
        files.insert(plan.inside_root(&path).into(), all[&origin].clone());
    }
    files
}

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

/// Those of that name in or below the program's folder, or else the closest one elsewhere.
fn paths_meant_by<'a>(sources: &'a Sources, main: &str, name: &str) -> Vec<&'a String> {
    let mut paths = Vec::from_iter(sources.with_file_name_in_any_case(name));
    if paths.iter().any(|path| file_name(path) == name) {
        paths.retain(|path| file_name(path) == name);
    }
    paths.retain(|path| !sources.language.owns(path));

    let home = folder_of(main);
    if paths.iter().any(|path| path.starts_with(home)) {
        paths.retain(|path| path.starts_with(home));
        return paths;
    }
    let closest = paths
        .into_iter()
        .max_by_key(|path| sources.closeness(main, path));
    Vec::from_iter(closest)
}

/// Whatever in the program's strings could be a file's name.
fn possible_file_names<'a>(sources: &'a Sources, plan: &BuildPlan) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for part in plan.parts.values() {
        for string in strings_of(sources, &part.origin) {
            for piece in string.split(AROUND_A_NAME) {
                names.insert(piece);
                names.extend(piece.split(AROUND_A_WORD));
            }
        }
    }
    names
}

/// Where no grammar could find them all, the whole text is taken for one more.
fn strings_of<'a>(sources: &'a Sources, path: &str) -> Vec<&'a str> {
    let outline = sources.outline(path);
    let mut strings = Vec::from_iter(outline.strings.iter().map(String::as_str));
    if sources.language.grammar.is_none() || !outline.is_sound {
        strings.push(sources.text(path));
    }
    strings
}

/// The lesser is taken first. An earlier field outweighs a later one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DataPriority {
    folders_down: usize,
    size: usize,
}

/// As many as fit of the data files in or below `home`, by their paths from there.
fn unnamed_files(all: &Files, data: &[String], home: &str) -> Files {
    let first = data.partition_point(|path| path.as_str() < home);
    let mut paths: Vec<&String> = data[first..]
        .iter()
        .take_while(|path| path.starts_with(home))
        .collect();
    paths.sort_by_cached_key(|path| DataPriority {
        folders_down: depth(path),
        size: all[*path].len(),
    });
    let mut files = Files::new();
    let mut bytes_left = MAX_UNNAMED_BYTES;
    for path in paths {
        let content = &all[path];
        if files.len() < MAX_UNNAMED_FILES && content.len() <= bytes_left {
            bytes_left -= content.len();
            files.insert(path[home.len()..].into(), content.clone());
        }
    }
    files
}
