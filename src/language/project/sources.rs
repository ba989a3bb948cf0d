//! The files that were handed in, as one language reads them.
//!
//! A submission may have thousands of files, of which the program needs two. So a file is decoded
//! and parsed, and an index is built, only when it is first asked for.

use super::{
    build_files::listed_paths,
    closeness::{Closeness, is_in_an_old_folder},
    file_tree::FileTree,
    folders::{ancestors, first_stem_in},
    link::Link,
    path_index::PathIndex,
    ranking::{AmbiguousFiles, keep_highest},
};
use crate::model::{Files, Language, file_name, lowercase_extension, text::words};
use crate::syntax::{self, Outline};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

/// Turns a file, by its path and bytes, into source text.
pub type Decode = fn(&str, &[u8]) -> String;

pub struct Sources {
    pub tree: Arc<FileTree>,
    pub language: Arc<Language>,
    decode: Decode,
    /// The text and outline of each file of the tree, by its path.
    files: BTreeMap<String, LazySource>,
    by_lower_case_name: PathIndex,
    by_symbol: OnceLock<PathIndex>,
    unsound_by_word: OnceLock<PathIndex>,
    folders_by_stem: OnceLock<BTreeMap<String, BTreeSet<String>>>,
    listed: OnceLock<BTreeSet<String>>,
}

#[derive(Default)]
struct LazySource {
    text: OnceLock<String>,
    outline: OnceLock<Outline>,
}

impl Sources {
    pub fn new(tree: Arc<FileTree>, language: Arc<Language>, decode: Decode) -> Sources {
        let mut files = BTreeMap::new();
        for path in tree.files.keys() {
            files.insert(path.clone(), LazySource::default());
        }
        let mut by_lower_case_name = PathIndex::default();
        for path in tree.paths_and_aliases() {
            by_lower_case_name.add(file_name(path).to_lowercase(), path);
        }
        Sources {
            tree,
            language,
            decode,
            files,
            by_lower_case_name,
            by_symbol: OnceLock::new(),
            unsound_by_word: OnceLock::new(),
            folders_by_stem: OnceLock::new(),
            listed: OnceLock::new(),
        }
    }

    /// Makes a copy in which these files have another content.
    pub fn with_files(&self, changed: Files) -> Sources {
        let mut tree = FileTree::clone(&self.tree);
        tree.files.extend(changed);
        Sources::new(Arc::new(tree), self.language.clone(), self.decode)
    }

    /// Returns a file's decoded text. Panics unless the path is a real one of the tree, and no
    /// alias.
    pub fn text(&self, path: &str) -> &str {
        let text = &self.files[path].text;
        text.get_or_init(|| (self.decode)(path, &self.tree.files[path]))
    }

    pub fn outline(&self, path: &str) -> &Outline {
        let outline = &self.files[path].outline;
        outline.get_or_init(|| syntax::outline_in(&self.language, self.text(path)))
    }

    /// Lists every source and header that a program of this language could need.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.paths_starting_with("")
    }

    pub fn paths_starting_with(&self, beginning: &str) -> impl Iterator<Item = &String> {
        // No program can import a notebook.
        self.tree
            .starting_with(beginning)
            .filter(|path| self.language.owns(path) && lowercase_extension(path) != "ipynb")
    }

    fn paths_without_headers(&self) -> impl Iterator<Item = &String> {
        self.paths().filter(|path| {
            self.language
                .extensions
                .contains(&lowercase_extension(path))
        })
    }

    /// Links the file at this path, or the one that was renamed from it. `None` if there is
    /// neither.
    pub fn link_at(&self, path: &str) -> Option<Link> {
        let origin = self.tree.origin_of(path)?;
        Some(Link::to(origin).wanted_at(path))
    }

    /// Returns the paths and aliases that end in this file name, in any letter case.
    pub fn with_file_name_in_any_case(&self, name: &str) -> &[String] {
        self.by_lower_case_name.get(&name.to_lowercase())
    }

    /// Returns the sources, headers aside, that offer this symbol to other files.
    pub fn definers(&self, name: &str) -> &[String] {
        let index = self.by_symbol.get_or_init(|| self.index_symbols());
        index.get(name)
    }

    fn index_symbols(&self) -> PathIndex {
        let mut index = PathIndex::default();
        for path in self.paths_without_headers() {
            for symbol in &self.outline(path).defines {
                if !symbol.is_private {
                    index.add(&symbol.name, path);
                }
            }
        }
        index
    }

    /// Returns the sources that the grammar could not read whole, and that have this word in them.
    pub fn unsound_with_word(&self, word: &str) -> &[String] {
        let index = self.unsound_by_word.get_or_init(|| self.index_unsound());
        index.get(word)
    }

    fn index_unsound(&self) -> PathIndex {
        let mut index = PathIndex::default();
        for path in self.paths_without_headers() {
            if !self.outline(path).parses_cleanly {
                for word in words(self.text(path)) {
                    index.add(word, path);
                }
            }
        }
        index
    }

    /// Lists the folders that directly hold a source, or a folder of sources, with this stem.
    pub fn folders_holding(&self, stem: &str) -> impl Iterator<Item = &String> {
        let index = self.folders_by_stem.get_or_init(|| self.index_folders());
        index.get(stem).into_iter().flatten()
    }

    fn index_folders(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut index: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for path in self.paths().chain(self.tree.aliases.keys()) {
            for folder in ancestors(path) {
                let stem = first_stem_in(folder, path);
                index.entry(stem.into()).or_default().insert(folder.into());
            }
        }
        index
    }

    /// Whether a Makefile, or an IDE's project file, lists this file.
    pub fn is_listed(&self, path: &str) -> bool {
        let listed = self.listed.get_or_init(|| listed_paths(&self.tree));
        listed.contains(path)
    }

    /// Whether `path` is an old copy: it lies in a folder such as `old`, no build file lists it,
    /// and a file elsewhere has its name. Such a copy is never used, even for what the current one
    /// lacks.
    pub fn is_superseded(&self, main_file: &str, path: &str) -> bool {
        if !is_in_an_old_folder(main_file, path) || self.is_listed(path) {
            return false;
        }
        self.with_file_name_in_any_case(file_name(path))
            .iter()
            .any(|namesake| !is_in_an_old_folder(main_file, namesake))
    }

    pub fn closeness(&self, from: &str, path: &str) -> Closeness {
        Closeness::between(&self.tree, from, path)
    }

    /// Picks the file that ranks highest, or `None` if there are no paths. A tie is an error,
    /// unless the tied files have the same text.
    pub fn best<'a, Rank: Ord>(
        &self,
        mut paths: Vec<&'a str>,
        rank: impl Fn(&str) -> Rank,
    ) -> Result<Option<&'a str>, AmbiguousFiles> {
        keep_highest(&mut paths, rank);
        let Some(&first) = paths.first() else {
            return Ok(None);
        };
        if paths.iter().any(|path| self.text(path) != self.text(first)) {
            return Err(AmbiguousFiles::of(paths));
        }
        Ok(Some(first))
    }
}
