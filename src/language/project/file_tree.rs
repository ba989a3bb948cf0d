//! Everything that one student handed in.

use crate::model::Files;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileTree {
    pub files: Files,
    /// Maps the path that a file had before a platform renamed it to the path that it has now:
    /// `list.h` to `list-1.h`.
    pub aliases: BTreeMap<String, String>,
    /// The files that came out of an archive.
    pub unpacked: BTreeSet<String>,
}

impl FileTree {
    /// Makes a tree of files that came in no archive and were not renamed.
    pub fn of(files: Files) -> FileTree {
        FileTree {
            files,
            ..FileTree::default()
        }
    }

    /// Lists every path that a file answers to: the real ones, and then the aliases.
    pub fn paths_and_aliases(&self) -> impl Iterator<Item = &String> {
        self.files.keys().chain(self.aliases.keys())
    }

    /// Returns the real path of the file that has this path or alias, if there is one.
    pub fn origin_of(&self, path: &str) -> Option<&String> {
        let path = self.aliases.get(path).map_or(path, String::as_str);
        let (origin, _) = self.files.get_key_value(path)?;
        Some(origin)
    }

    /// Lists the real paths that start with `beginning`. Paths are sorted, so these stand together.
    pub fn starting_with(&self, beginning: &str) -> impl Iterator<Item = &String> {
        let later = self.files.range(beginning.to_string()..);
        later
            .map(|(path, _)| path)
            .take_while(move |path| path.starts_with(beginning))
    }

    /// Whether the file was handed in as it is, in no archive.
    pub fn is_loose(&self, path: &str) -> bool {
        !self.unpacked.contains(path)
    }
}
