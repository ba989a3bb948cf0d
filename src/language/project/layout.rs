//! What each language has to say about how its files make up a program.

use super::sources::{Link, Sources, Tie};
use crate::model::Language;
use std::collections::{BTreeMap, BTreeSet};

pub trait Layout: Sync {
    /// The sources that `file` needs, as a part of the program that starts at `main`.
    fn links(&self, sources: &Sources, main: &str, file: &str) -> Result<Vec<Link>, Tie>;

    /// The sources that `file` uses, to tell a helper from a program.
    fn uses(&self, sources: &Sources, file: &str) -> Vec<String> {
        origins(self.links(sources, file, file))
    }

    /// Whether a program can need a file that it does not name, by what that file defines.
    fn links_by_definition(&self) -> bool {
        false
    }

    /// Makes the gathered files build together, as their author's IDE does.
    fn arrange(&self, sources: &Sources, plan: &mut Plan);
}

pub fn origins(links: Result<Vec<Link>, Tie>) -> Vec<String> {
    match links {
        Ok(links) => links
            .into_iter()
            .filter(|link| !link.is_resource)
            .map(|link| link.origin)
            .collect(),
        Err(Tie(paths)) => paths,
    }
}

/// A program's sources, by their paths in the tree.
pub struct Plan {
    /// With any flags and variables that this program needs.
    pub language: Language,
    pub main: String,
    pub parts: BTreeMap<String, Part>,
    pub resources: BTreeSet<String>,
    /// The folders to search for includes or imports.
    pub search: BTreeSet<String>,
    /// The innermost folder that holds all of the above.
    pub root: String,
}

pub struct Part {
    pub origin: String,
    pub text: String,
    pub is_compiled: bool,
    /// False where the language cares what the file is called.
    pub may_be_renamed: bool,
}

impl Plan {
    /// A path of the tree, from the working directory.
    pub fn relative(&self, path: &str) -> String {
        format!("./{}", &path[self.root.len()..])
    }

    pub fn search_paths(&self) -> Vec<String> {
        self.search
            .iter()
            .map(|folder| self.relative(folder))
            .collect()
    }

    /// Does nothing if the new path is taken.
    pub fn rename(&mut self, old: &str, new: String) {
        if !self.parts.contains_key(&new)
            && let Some(part) = self.parts.remove(old)
        {
            if self.main == old {
                self.main.clone_from(&new);
            }
            self.parts.insert(new, part);
        }
    }
}
