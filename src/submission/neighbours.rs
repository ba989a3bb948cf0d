//! A file that is graded by its own path brings along the sources around it that it may need.
//!
//! Its folder may be a home or a whole class, so only what the sources mention is opened.

use super::{
    decode::source_text,
    litter::is_litter,
    read::{MAX_FILES, MAX_TOTAL_MIB, name_of},
};
use crate::language::links_by_definition;
use crate::model::{Files, Language, extension, file_name, stem, text::words};
use crate::syntax::{self, Outline};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// The folders of a project that its build searches without any source naming them.
const USUAL_FOLDERS: [&str; 5] = ["src", "include", "inc", "lib", "headers"];
const PROJECT_FILES: [&str; 3] = ["Cargo.toml", "Makefile", "CMakeLists.txt"];

/// The file and its neighbours, by their paths from the project's root.
pub struct Neighbourhood {
    pub named: String,
    pub files: Files,
}

struct Search<'a> {
    root: PathBuf,
    language: &'a Language,
    excluded: &'a [PathBuf],
    mentioned: BTreeSet<String>,
    /// Files and folders that were seen and are not wanted so far, by the word that would want them.
    waiting: BTreeMap<String, Vec<PathBuf>>,
    pending: Vec<PathBuf>,
    files: Files,
    room: u64,
}

pub fn around(
    path: &Path,
    data: &[u8],
    language: &Language,
    excluded: &[PathBuf],
) -> Neighbourhood {
    let name = name_of(path.file_name().unwrap_or_default().as_ref());
    let folder = path
        .parent()
        .filter(|it| !it.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let folder = folder.canonicalize().unwrap_or(folder.into());
    let text = source_text(&name, data);
    let outline = syntax::outline_in(language, &text);
    let root = project_root(&folder, &outline);
    let named = name_of(
        folder
            .join(&name)
            .strip_prefix(&root)
            .unwrap_or(name.as_ref()),
    );
    let mut search = Search {
        language,
        excluded,
        mentioned: BTreeSet::new(),
        waiting: BTreeMap::new(),
        pending: vec![root.clone()],
        files: Files::from([(named.clone(), data.into())]),
        room: MAX_TOTAL_MIB << 20,
        root,
    };
    search.mention(named.split('/'));
    if search.root != folder || links_by_definition(language) {
        search.mention(USUAL_FOLDERS.into_iter());
    }
    search.learn(&outline, &text);
    while let Some(next) = search
        .pending
        .pop()
        .filter(|_| search.files.len() < MAX_FILES)
    {
        if next.is_dir() {
            search.list(&next)
        } else {
            search.read(&next)
        }
    }
    Neighbourhood {
        named,
        files: search.files,
    }
}

/// Out of the folders that are the file's package, and then out of `src`.
fn project_root(folder: &Path, outline: &Outline) -> PathBuf {
    let mut root = folder.to_path_buf();
    for part in outline.package.rsplit('.').filter(|part| !part.is_empty()) {
        if root.ends_with(part) {
            root.pop();
        }
    }
    if root.ends_with("src") {
        root.pop();
    }
    root
}

impl Search<'_> {
    fn learn(&mut self, outline: &Outline, text: &str) {
        if self.language.grammar.is_none() || self.language.import.is_some() {
            return self.mention([text].into_iter());
        }
        self.mention(
            outline
                .imports
                .iter()
                .chain(&outline.strings)
                .map(String::as_str),
        );
        if links_by_definition(self.language) {
            self.mention(outline.names.iter().map(String::as_str));
        }
    }

    fn mention<'t>(&mut self, texts: impl Iterator<Item = &'t str>) {
        for word in texts.flat_map(words) {
            if self.mentioned.insert(word.to_lowercase()) {
                self.pending.extend(
                    self.waiting
                        .remove(&word.to_lowercase())
                        .unwrap_or_default(),
                );
            }
        }
    }

    fn list(&mut self, folder: &Path) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = name_of(entry.file_name().as_ref());
            let Ok(kind) = entry.file_type() else {
                continue;
            };
            let is_source = self.language.owns(&name) && extension(&name) != "ipynb";
            let is_project_file = PROJECT_FILES.contains(&name.as_str());
            let may_be_needed = kind.is_dir() || kind.is_file() && (is_source || is_project_file);
            if !may_be_needed || is_litter(&name) || self.excluded.contains(&entry.path()) {
                continue;
            }
            let word = words(stem(&name)).next().unwrap_or("").to_lowercase();
            let is_implied = is_project_file || (is_source && self.is_implied(folder, &name));
            if is_implied || self.mentioned.contains(&word) {
                self.pending.push(entry.path());
            } else {
                self.waiting.entry(word).or_default().push(entry.path());
            }
        }
    }

    /// Whether a source may be needed though nothing names it.
    fn is_implied(&self, folder: &Path, name: &str) -> bool {
        let is_in_a_package = folder != self.root;
        is_in_a_package
            || links_by_definition(self.language)
            || self.language.headers.contains(&extension(name))
    }

    fn read(&mut self, path: &Path) {
        let name = name_of(path.strip_prefix(&self.root).unwrap_or(path));
        let size = path.metadata().map_or(u64::MAX, |found| found.len());
        if self.files.contains_key(&name) || size > self.room {
            return;
        }
        let Ok(data) = fs::read(path) else { return };
        self.room -= size;
        if self.language.owns(file_name(&name)) {
            let text = source_text(&name, &data);
            self.learn(&syntax::outline_in(self.language, &text), &text);
        }
        self.files.insert(name, data.into());
    }
}
