//! The data files that go into a program's working directory.
//!
//! Some authors run a program from its own folder and some from the project's, so a file that it
//! names is put where either would find it.

use crate::language::project::{BuildPlan, Sources, shared_folder};
use crate::model::{Files, file_name, folder_of};
use std::collections::BTreeSet;

/// Data files that the source never names are copied into every run, so they are kept few.
const MAX_UNNAMED_FILES: usize = 32;
const MAX_UNNAMED_BYTES: usize = 1 << 20;

/// A file that the program names.
struct Named {
    origin: String,
    /// Its path, with the file name as the program spells it: Windows ignores letter case.
    path: String,
}

/// By their paths from the plan's root, which may have to move out to hold them.
pub fn for_program(sources: &Sources, data: &[String], plan: &mut BuildPlan) -> Files {
    let tree = &sources.tree;
    if tree.files.len() == 1 {
        return Files::new();
    }
    let home = folder_of(&plan.main).to_string();
    let named = named_files(sources, plan);
    for file in &named {
        plan.root = shared_folder(&plan.root, &file.path).into();
    }
    let mut files = unnamed_files(&tree.files, data, &home);
    for Named { origin, path } in named {
        let from_nearest_folder = &path[shared_folder(&home, &path).len()..];
        files.insert(from_nearest_folder.into(), tree.files[&origin].clone());
        files.insert(path[plan.root.len()..].into(), tree.files[&origin].clone());
    }
    files
}

fn named_files(sources: &Sources, plan: &BuildPlan) -> Vec<Named> {
    let home = folder_of(&plan.main);
    let mut named = Vec::new();
    for name in names_in_strings(sources, plan) {
        let mut paths: Vec<&String> = sources.with_file_name(name).iter().collect();
        if paths.iter().any(|path| file_name(path) == name) {
            paths.retain(|path| file_name(path) == name);
        }
        paths.retain(|path| !sources.language.owns(path));
        if paths.iter().any(|path| path.starts_with(home)) {
            paths.retain(|path| path.starts_with(home));
        } else {
            let nearest = paths
                .into_iter()
                .max_by_key(|path| sources.closeness(&plan.main, path));
            paths = Vec::from_iter(nearest);
        }
        for link in paths.into_iter().filter_map(|path| sources.link_at(path)) {
            let path = format!("{}{name}", folder_of(&link.path));
            named.push(Named {
                origin: link.origin,
                path,
            });
        }
    }
    named
}

/// Whatever in the program's strings could be a file's name. With no grammar to find the strings,
/// all of its text is taken for one.
fn names_in_strings<'a>(sources: &'a Sources, plan: &BuildPlan) -> BTreeSet<&'a str> {
    let mut strings: Vec<&str> = Vec::new();
    for part in plan.parts.values() {
        let outline = sources.outline(&part.origin);
        strings.extend(outline.strings.iter().map(String::as_str));
        if sources.language.grammar.is_none() || !outline.is_sound {
            strings.push(sources.text(&part.origin));
        }
    }
    let pieces = strings
        .into_iter()
        .flat_map(|it| it.split(['/', '\\', '}', '"', '\'']));
    pieces
        .flat_map(|piece| piece.split([' ', '\n', '<', '>', ';']).chain([piece]))
        .collect()
}

/// The nearest and smallest first, for a program that makes up its files' names as it runs.
fn unnamed_files(all: &Files, data: &[String], home: &str) -> Files {
    let first = data.partition_point(|path| path.as_str() < home);
    let mut paths: Vec<&String> = data[first..]
        .iter()
        .take_while(|it| it.starts_with(home))
        .collect();
    paths.sort_by_cached_key(|path| (path.matches('/').count(), all[*path].len()));
    let mut files = Files::new();
    let mut room = MAX_UNNAMED_BYTES;
    for path in paths {
        if files.len() < MAX_UNNAMED_FILES && all[path].len() <= room {
            room -= all[path].len();
            files.insert(path[home.len()..].into(), all[path].clone());
        }
    }
    files
}
