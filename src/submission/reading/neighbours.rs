//! A file that is graded by its own path brings along the sources around it that it may need.
//!
//! Its folder may be a home directory or a whole class, so only what the sources mention is opened.
//! A file or folder that nothing has mentioned waits, in case a source that is read later does.

use super::{
    file_names::{file_name_of, name_of},
    limits::{MAX_FILES, MAX_TOTAL_MIB, MIB},
    litter::is_litter,
};
use crate::language::links_by_definition;
use crate::model::{Files, Language, lowercase_extension, stem, text::words};
use crate::submission::decoding::{has_notebook_ending, source_text};
use crate::syntax::{self, Outline};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, DirEntry},
    path::{Path, PathBuf},
};

/// The folders of a project that its build searches without any source naming them.
const USUAL_FOLDERS: &str = "src include inc lib headers";
const PROJECT_FILES: [&str; 3] = ["Cargo.toml", "Makefile", "CMakeLists.txt"];

/// A file and its neighbours, by their paths from the project's root.
pub struct Neighbourhood {
    /// The path in `files` of the file that is graded.
    pub named: String,
    pub files: Files,
}

impl Neighbourhood {
    /// Gathers the source at `path`, whose content is `data`, and the neighbours that it may need.
    pub fn of(path: &Path, data: &[u8], language: &Language, excluded: &[PathBuf]) -> Self {
        let name = file_name_of(path);
        let folder = real_folder_of(path);
        let text = source_text(&name, data);
        let outline = syntax::outline_in(language, &text);
        let root = project_root(&folder, &outline);
        let real_path = folder.join(&name);
        let named = name_of(real_path.strip_prefix(&root).unwrap_or(name.as_ref()));

        let mut explorer = Explorer::new(&root, language, excluded);
        explorer.files.insert(named.clone(), data.into());
        explorer.mention(&named);
        if root != folder || links_by_definition(language) {
            explorer.mention(USUAL_FOLDERS);
        }
        explorer.learn_from(&outline, &text);
        let files = explorer.explore();
        Neighbourhood { named, files }
    }
}

/// Returns the folder that holds a file, as an absolute path with links resolved if possible.
fn real_folder_of(path: &Path) -> PathBuf {
    let folder = match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    };
    folder.canonicalize().unwrap_or(folder.into())
}

/// Finds the project's root by climbing out of the file's Java package, and then out of `src`. A
/// file of package `shop` in `app/src/shop` gives `app`.
fn project_root(folder: &Path, outline: &Outline) -> PathBuf {
    let mut root = folder.to_path_buf();
    for part in outline.package.rsplit('.') {
        if !part.is_empty() && root.ends_with(part) {
            root.pop();
        }
    }
    if root.ends_with("src") {
        root.pop();
    }
    root
}

/// Searches a project for the files that its sources mention.
struct Explorer<'a> {
    root: &'a Path,
    language: &'a Language,
    excluded: &'a [PathBuf],
    /// The words, in lower case, by which the sources so far may name a file or folder.
    mentioned: BTreeSet<String>,
    /// Files and folders that were seen and are not wanted yet, by the word that would want them.
    waiting: BTreeMap<String, Vec<PathBuf>>,
    /// Files and folders that are wanted, and not yet opened.
    pending: Vec<PathBuf>,
    files: Files,
    bytes_left: u64,
}

impl<'a> Explorer<'a> {
    fn new(root: &'a Path, language: &'a Language, excluded: &'a [PathBuf]) -> Self {
        Explorer {
            root,
            language,
            excluded,
            mentioned: BTreeSet::new(),
            waiting: BTreeMap::new(),
            pending: vec![root.into()],
            files: Files::new(),
            bytes_left: MAX_TOTAL_MIB * MIB,
        }
    }

    fn explore(mut self) -> Files {
        while self.files.len() < MAX_FILES
            && let Some(next) = self.pending.pop()
        {
            if next.is_dir() {
                self.queue_entries_of(&next);
            } else {
                self.read(&next);
            }
        }
        self.files
    }

    /// Adds each useful entry of a folder to `pending` if it is wanted, or else to `waiting`.
    fn queue_entries_of(&mut self, folder: &Path) {
        let Ok(entries) = fs::read_dir(folder) else {
            return;
        };
        for entry in entries.flatten() {
            let name = name_of(entry.file_name().as_ref());
            if !self.could_be_needed(&entry, &name) {
                continue;
            }
            let word = words(stem(&name)).next().unwrap_or("").to_lowercase();
            if self.is_implied(folder, &name) || self.mentioned.contains(&word) {
                self.pending.push(entry.path());
            } else {
                self.waiting.entry(word).or_default().push(entry.path());
            }
        }
    }

    /// Whether an entry is a folder, a source or a project file. Links and litter are none of
    /// these.
    fn could_be_needed(&self, entry: &DirEntry, name: &str) -> bool {
        if is_litter(name) || self.excluded.contains(&entry.path()) {
            return false;
        }
        let Ok(kind) = entry.file_type() else {
            return false;
        };
        let is_for_the_build = self.is_source(name) || PROJECT_FILES.contains(&name);
        kind.is_dir() || (kind.is_file() && is_for_the_build)
    }

    fn is_source(&self, name: &str) -> bool {
        self.language.owns(name) && !has_notebook_ending(name)
    }

    /// Whether a file may be needed though nothing names it.
    fn is_implied(&self, folder: &Path, name: &str) -> bool {
        if PROJECT_FILES.contains(&name) {
            return true;
        }
        let is_in_a_package = folder != self.root;
        let is_header = self.language.headers.contains(&lowercase_extension(name));
        self.is_source(name) && (is_in_a_package || is_header || links_by_definition(self.language))
    }

    /// Adds a file, and learns what it mentions. Skips one that is unreadable or does not fit.
    fn read(&mut self, path: &Path) {
        let name = name_of(path.strip_prefix(self.root).unwrap_or(path));
        let Ok(metadata) = path.metadata() else {
            return;
        };
        if self.files.contains_key(&name) || metadata.len() > self.bytes_left {
            return;
        }
        let Ok(data) = fs::read(path) else {
            return;
        };
        self.bytes_left -= metadata.len();
        if self.language.owns(&name) {
            let text = source_text(&name, &data);
            self.learn_from(&syntax::outline_in(self.language, &text), &text);
        }
        self.files.insert(name, data.into());
    }

    /// Takes in whatever in a source could name another file.
    fn learn_from(&mut self, outline: &Outline, text: &str) {
        let outline_has_the_imports =
            self.language.grammar.is_some() && self.language.import.is_none();
        if !outline_has_the_imports {
            self.mention(text);
            return;
        }
        for import_or_string in outline.imports.iter().chain(&outline.strings) {
            self.mention(import_or_string);
        }
        if links_by_definition(self.language) {
            for name in &outline.names {
                self.mention(name);
            }
        }
    }

    /// Marks as wanted every file and folder that a word of this text names, seen yet or not.
    fn mention(&mut self, text: &str) {
        for word in words(text) {
            let word = word.to_lowercase();
            if let Some(paths) = self.waiting.remove(&word) {
                self.pending.extend(paths);
            }
            self.mentioned.insert(word);
        }
    }
}
