//! One submission's files as a set of languages sees them, indexed once for all exercises.

use super::names::{before_renumbering, keys_along};
use crate::language::{
    project::{FileTree, PathIndex, Project, Sources},
    project_of,
};
use crate::model::{Language, file_name};
use crate::submission::{
    decoding::{
        ONLINE_TEXT, language_of, recognise_programs, source_text, text_of_page, without_txt,
    },
    handed_in::Submission,
};
use crate::syntax::Outline;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

pub struct Inventory {
    /// The submission's files. A program that was recognised by its content is there twice: as it
    /// came, and under a name with its language's ending.
    pub tree: Arc<FileTree>,
    /// The sorted paths of the files that could be a program.
    pub sources: Vec<String>,
    /// The sorted paths of the files that belong to no language.
    pub data: Vec<String>,
    /// The paths of the student's files that give way to provided ones. They are not in `tree`.
    pub left_out: Vec<String>,
    /// The sources, under each name key that their paths hold. `names` explains the keys.
    by_key: PathIndex,
    /// Maps the new path of each program recognised by its content to the path that it came under.
    recognised: BTreeMap<String, String>,
    /// The file that was named on the command line, if one was.
    named: Option<String>,
    /// Whether the files came from a platform that renames a second upload of `a.py` to `a-1.py`.
    is_renumbered: bool,
    languages: Vec<Arc<Language>>,
    /// The project of each of `languages`, in the same order. Each is built on first use.
    projects: Vec<OnceLock<Project>>,
}

impl Inventory {
    pub fn new(
        submission: &Submission,
        languages: &[Arc<Language>],
        left_out: &[&String],
        handout: &[&String],
    ) -> Inventory {
        let mut tree = FileTree::clone(&submission.tree);
        for path in left_out.iter().chain(handout) {
            tree.files.remove(*path);
        }
        let mut recognised = BTreeMap::new();
        for program in recognise_programs(&tree.files, languages) {
            tree.files.insert(program.path.clone(), program.text.into());
            recognised.insert(program.path, program.origin);
        }
        if submission.is_renumbered {
            tree.aliases = aliases(&tree);
        }
        let mut sources = Vec::new();
        let mut data = Vec::new();
        for path in tree.files.keys() {
            if language_of(path, languages).is_some() {
                sources.push(path.clone());
            } else if is_data(path, languages) {
                data.push(path.clone());
            }
        }
        Inventory {
            tree: Arc::new(tree),
            by_key: index_by_key(&sources),
            sources,
            data,
            left_out: left_out.iter().map(|path| path.to_string()).collect(),
            recognised,
            named: submission.named.clone(),
            is_renumbered: submission.is_renumbered,
            languages: languages.into(),
            projects: languages.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    pub fn has_source(&self, path: &str) -> bool {
        self.sources.binary_search(&path.to_string()).is_ok()
    }

    /// Lists the sources whose own name, or the name of a folder around them, holds this key.
    pub fn with_key(&self, key: &str) -> &[String] {
        self.by_key.get(key)
    }

    /// Lists the sources whose paths hold none of these keys.
    pub fn without_keys(&self, keys: &BTreeSet<String>) -> Vec<&str> {
        let mut claimed = BTreeSet::new();
        for key in self.by_key.keys() {
            if keys.contains(key) {
                claimed.extend(self.by_key.get(key));
            }
        }
        self.sources
            .iter()
            .filter(|path| !claimed.contains(path))
            .map(String::as_str)
            .collect()
    }

    /// Returns the project of the language that `source` is in. Panics if it is in none.
    pub fn project(&self, source: &str) -> &Project {
        let language = language_of(source, &self.languages).expect("every source has a language");
        let index = self
            .languages
            .iter()
            .position(|other| Arc::ptr_eq(language, other))
            .expect("it is one of these languages");
        self.projects[index].get_or_init(|| {
            let sources = Sources::new(self.tree.clone(), language.clone(), source_text);
            project_of(sources)
        })
    }

    pub fn text(&self, source: &str) -> &str {
        self.project(source).sources.text(source)
    }

    pub fn outline(&self, source: &str) -> &Outline {
        self.project(source).sources.outline(source)
    }

    /// Whether a single file was named on the command line, so that there is nothing to search for.
    pub fn is_one_named_file(&self) -> bool {
        self.named.is_some()
    }

    /// Whether a file may be an answer itself. All may, unless one was named on the command line:
    /// its neighbours are there only to serve it.
    pub fn is_handed_in(&self, path: &str) -> bool {
        match &self.named {
            Some(named) => path == named || self.recognised.get(path) == Some(named),
            None => true,
        }
    }

    /// Whether the file came without its language's ending, and its content told the language.
    pub fn was_recognised(&self, path: &str) -> bool {
        self.recognised.contains_key(path)
    }

    /// Whether something was typed into the platform's page, and no source was uploaded.
    pub fn has_only_online_text(&self) -> bool {
        let Some(page) = self.tree.files.get(ONLINE_TEXT) else {
            return false;
        };
        let has_uploads = self.sources.len() > self.recognised.len();
        !has_uploads && !text_of_page(page).trim().is_empty()
    }

    /// Returns the name by which a report calls a source.
    pub fn shown_name<'a>(&'a self, path: &'a str) -> &'a str {
        let as_handed_in = self.recognised.get(path).map_or(path, String::as_str);
        if self.is_one_named_file() {
            return file_name(as_handed_in);
        }
        as_handed_in
    }

    /// Undoes a platform's renumbering, so `sum-1.py` gives `sum.py`. Other paths stay as they are.
    pub fn as_authored(&self, path: &str) -> String {
        if self.is_renumbered
            && let Some(shorter) = before_renumbering(path)
        {
            return shorter;
        }
        path.into()
    }
}

/// Whether a file belongs to no language. A header belongs to one, though it is no program.
fn is_data(path: &str, languages: &[Arc<Language>]) -> bool {
    let path = without_txt(path);
    !languages.iter().any(|language| language.owns(path))
}

fn index_by_key(sources: &[String]) -> PathIndex {
    let mut index = PathIndex::default();
    for path in sources {
        for key in keys_along(path) {
            index.add(key, path);
        }
    }
    index
}

/// Maps each name before renumbering to the file that may have had it: `list.py` to `list-1.py`.
/// The longer name may be the real one, so no file is renamed, and no alias hides a real file.
fn aliases(tree: &FileTree) -> BTreeMap<String, String> {
    let mut aliases = BTreeMap::new();
    for path in tree.files.keys() {
        if let Some(shorter) = before_renumbering(path)
            && !tree.files.contains_key(&shorter)
        {
            aliases.insert(shorter, path.clone());
        }
    }
    aliases
}
