//! One submission's files as a set of languages sees them, indexed once for all exercises.

use super::{
    Submission,
    decode::{language_of, source_text, without_txt},
    names::{before_renumbering, keys_of},
    unnamed,
};
use crate::language::{
    project::{FileTree, Project, Sources},
    project_of,
};
use crate::model::Language;
use crate::syntax::Outline;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

pub struct Catalogue {
    pub tree: Arc<FileTree>,
    /// The files that could be a program.
    pub sources: Vec<String>,
    /// The files that belong to no language.
    pub data: Vec<String>,
    /// For a program that was handed in without an ending, the name that it came under.
    pub recognised: BTreeMap<String, String>,
    is_renumbered: bool,
    languages: Vec<Arc<Language>>,
    /// One for each language.
    projects: Vec<OnceLock<Project>>,
    by_key: BTreeMap<String, Vec<String>>,
}

impl Catalogue {
    pub fn new(submission: &Submission, languages: &[Arc<Language>]) -> Catalogue {
        let mut tree = (*submission.tree).clone();
        let mut recognised = BTreeMap::new();
        for program in unnamed::recognise(&tree.files, languages) {
            tree.files.insert(program.path.clone(), program.text.into());
            recognised.insert(program.path, program.origin);
        }
        if submission.is_renumbered {
            tree.aliases = aliases(&tree);
        }
        let mut sources = Vec::new();
        let mut data = Vec::new();
        let mut by_key: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for path in tree.files.keys() {
            if language_of(path, languages).is_some() {
                sources.push(path.clone());
                for key in keys_of(path) {
                    by_key.entry(key).or_default().push(path.clone());
                }
            } else if !languages
                .iter()
                .any(|language| language.owns(without_txt(path)))
            {
                data.push(path.clone());
            }
        }
        Catalogue {
            tree: Arc::new(tree),
            sources,
            data,
            recognised,
            is_renumbered: submission.is_renumbered,
            languages: languages.into(),
            projects: languages.iter().map(|_| OnceLock::new()).collect(),
            by_key,
        }
    }

    /// The sources whose name, or a folder's around them, holds this key.
    pub fn with_key(&self, key: &str) -> &[String] {
        self.by_key.get(key).map_or(&[], Vec::as_slice)
    }

    /// The sources that hold none of these keys.
    pub fn without_keys(&self, keys: &BTreeSet<String>) -> Vec<&str> {
        let claimed = self.by_key.iter().filter(|(key, _)| keys.contains(*key));
        let claimed: BTreeSet<&String> = claimed.flat_map(|(_, paths)| paths).collect();
        self.sources
            .iter()
            .filter(|path| !claimed.contains(path))
            .map(String::as_str)
            .collect()
    }

    /// The project in the language of one of `sources`.
    pub fn project(&self, source: &str) -> &Project {
        let language = language_of(source, &self.languages);
        let at = self
            .languages
            .iter()
            .position(|other| language.is_some_and(|it| Arc::ptr_eq(it, other)));
        let at = at.expect("every source has a language");
        self.projects[at].get_or_init(|| {
            project_of(Sources::new(
                self.tree.clone(),
                self.languages[at].clone(),
                source_text,
            ))
        })
    }

    pub fn outline(&self, source: &str) -> &Outline {
        self.project(source).sources.outline(source)
    }

    /// The path as its author is likely to have written it.
    pub fn as_authored(&self, path: &str) -> String {
        let shorter = if self.is_renumbered {
            before_renumbering(path)
        } else {
            None
        };
        shorter.unwrap_or(path.into())
    }
}

/// `list-1.py` may be a file's real name, so every file is kept, and answers to the shorter name
/// only where no file has it.
fn aliases(tree: &FileTree) -> BTreeMap<String, String> {
    let mut aliases = BTreeMap::new();
    for path in tree.files.keys() {
        if let Some(shorter) = before_renumbering(path).filter(|it| !tree.files.contains_key(it)) {
            aliases.insert(shorter, path.clone());
        }
    }
    aliases
}
