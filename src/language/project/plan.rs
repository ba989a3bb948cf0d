//! The files of one program, and what building them together takes.
//!
//! Its paths are all from the top of the submission. Only `root` and what is in it goes into the
//! program's working directory.

use super::folders::shared_folder;
use crate::model::{Language, folder_of};
use std::collections::{BTreeMap, BTreeSet};

pub struct BuildPlan {
    /// With any flags and variables that this program needs.
    pub language: Language,
    /// The key in `parts` of the file that starts the program.
    pub main: String,
    /// The sources, by the paths at which they are wanted.
    pub parts: BTreeMap<String, PlannedSource>,
    /// The files that it loads from beside its code.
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
    /// Whether the compiler has to be given it.
    pub is_compiled: bool,
    /// False where the language cares what the file is called.
    pub may_be_renamed: bool,
}

impl BuildPlan {
    /// With no files yet.
    pub fn new(language: &Language, main: &str) -> BuildPlan {
        BuildPlan {
            language: language.clone(),
            main: main.into(),
            parts: BTreeMap::new(),
            resources: BTreeSet::new(),
            search: BTreeSet::new(),
            root: folder_of(main).into(),
        }
    }

    /// Moves the root outwards until it holds this path.
    pub fn make_room_for(&mut self, path: &str) {
        self.root = shared_folder(&self.root, path).into();
    }

    /// A path of the tree, from the root.
    pub fn inside_root<'a>(&self, path: &'a str) -> &'a str {
        &path[self.root.len()..]
    }

    /// The same for a command line, where a name that starts with `-` would pass for an option.
    pub fn as_argument(&self, path: &str) -> String {
        format!("./{}", self.inside_root(path))
    }

    /// The folders to search, from the working directory.
    pub fn search_paths(&self) -> Vec<String> {
        self.search
            .iter()
            .map(|folder| self.as_argument(folder))
            .collect()
    }

    /// Does nothing if the new path is taken.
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
