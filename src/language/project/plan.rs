//! The files of one program, and what building them together takes.
//!
//! Its paths are all from the top of the submission. Only `root` and what is in it goes into the
//! program's working directory.

use super::folders::shared_folder;
use crate::model::{Language, folder_of};
use std::collections::{BTreeMap, BTreeSet};

pub struct BuildPlan {
    /// A copy of the language's row, with any flags and variables that this program needs.
    pub language: Language,
    /// The key in `parts` of the file that starts the program.
    pub main: String,
    /// The sources, by the paths at which they are wanted.
    pub parts: BTreeMap<String, PlannedSource>,
    /// The files of data that the program loads from beside its code.
    pub resources: BTreeSet<String>,
    /// The folders to search for includes or imports.
    pub search: BTreeSet<String>,
    /// The innermost folder that holds all of the above.
    pub root: String,
}

pub struct PlannedSource {
    /// Its path as it was handed in.
    pub origin: String,
    pub text: String,
    /// Whether the compiler has to be given this file beside the main one. A header is not, and
    /// nor is the main file itself.
    pub is_extra_compiler_input: bool,
    /// Whether the file may get another name. It may not where the language cares about the name.
    pub may_be_renamed: bool,
}

impl BuildPlan {
    /// Starts a plan that has no files yet. Its root is the folder of `main_file`.
    pub fn new(language: &Language, main_file: &str) -> BuildPlan {
        BuildPlan {
            language: language.clone(),
            main: main_file.into(),
            parts: BTreeMap::new(),
            resources: BTreeSet::new(),
            search: BTreeSet::new(),
            root: folder_of(main_file).into(),
        }
    }

    /// Lists the sources by the paths at which they were handed in.
    pub fn origins(&self) -> impl Iterator<Item = &String> {
        self.parts.values().map(|part| &part.origin)
    }

    /// Adds the files of another plan. A source that both have stays as this one has it.
    pub fn absorb(&mut self, other: BuildPlan) {
        self.make_room_for(&other.root);
        self.resources.extend(other.resources);
        self.search.extend(other.search);
        for (path, part) in other.parts {
            self.parts.entry(path).or_insert(part);
        }
    }

    /// Moves the root up to a parent folder, as far as it takes to hold this path.
    pub fn make_room_for(&mut self, path: &str) {
        self.root = shared_folder(&self.root, path).into();
    }

    /// Makes a path of the tree relative to the root, which has to hold it.
    pub fn inside_root<'a>(&self, path: &'a str) -> &'a str {
        &path[self.root.len()..]
    }

    /// Makes a path relative to the root and starts it with `./`, so that on a command line a name
    /// such as `-old` does not pass for an option.
    pub fn as_argument(&self, path: &str) -> String {
        format!("./{}", self.inside_root(path))
    }

    /// Returns the folders to search, relative to the working directory.
    pub fn search_paths(&self) -> Vec<String> {
        self.search
            .iter()
            .map(|folder| self.as_argument(folder))
            .collect()
    }

    /// Moves a source to a new path. Does nothing if that path is taken.
    pub fn rename(&mut self, old: &str, new: String) {
        if self.parts.contains_key(&new) {
            return;
        }
        let Some(part) = self.parts.remove(old) else {
            return;
        };
        if self.main == old {
            self.main.clone_from(&new);
        }
        self.parts.insert(new, part);
    }
}
