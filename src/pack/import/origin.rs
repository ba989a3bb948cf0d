//! Reads the files that are being imported, within limits and without leaving their folder.

use super::draft::Remark;
use crate::model::{Blob, Language, Points, lowercase_extension, stem, text};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};
use walkdir::WalkDir;

/// The limit on a test's data, which is that on any file of a pack.
const MAX_DATA_MIB: u64 = 64;
/// The limit on a file that is parsed.
const MAX_TEXT_MIB: u64 = 16;
/// Folders that tools fill.
const NOT_THE_AUTHORS: [&str; 8] = [
    ".git",
    ".ipynb_checkpoints",
    ".venv",
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
];

pub struct Origin<'a> {
    /// The real path of the folder that was named, or of the one around the file that was.
    pub root: PathBuf,
    /// The languages of the pack.
    pub languages: &'a [Arc<Language>],
    /// An exercise's points, where its files leave them to the course.
    pub points: Option<Points>,
}

impl Origin<'_> {
    pub fn data(&self, path: &Path) -> Result<Blob, Remark> {
        self.read(path, MAX_DATA_MIB)
    }

    /// Reads a file as text with LF line ends, however it was saved.
    pub fn text(&self, path: &Path) -> Result<String, Remark> {
        Ok(text::clean(&self.read(path, MAX_TEXT_MIB)?))
    }

    fn read(&self, path: &Path, most_mib: u64) -> Result<Blob, Remark> {
        // What is imported may be handed to students, so a link must not bring in a private file.
        if path.is_symlink() && self.is_outside(path) {
            return Err(Remark::new(
                path,
                "it is a link to a file outside the folder",
            ));
        }
        let found = fs::metadata(path).map_err(|error| unreadable(path, error))?;
        if !found.is_file() {
            return Err(Remark::new(path, "it is not a file"));
        }
        if found.len() > most_mib << 20 {
            return Err(Remark::new(
                path,
                format!("it is larger than {most_mib} MiB"),
            ));
        }
        let data = fs::read(path).map_err(|error| unreadable(path, error))?;
        Ok(data.into())
    }

    fn is_outside(&self, link: &Path) -> bool {
        link.canonicalize()
            .is_ok_and(|real| !real.starts_with(&self.root))
    }

    /// Whether the file is a source or a header in a language of the pack.
    pub fn is_code(&self, path: &Path) -> bool {
        let name = name_of(path);
        self.languages.iter().any(|language| language.owns(&name))
    }

    pub fn language_of(&self, path: &Path) -> Option<&Language> {
        let ending = ending_of(path);
        let found = self
            .languages
            .iter()
            .find(|it| it.extensions.contains(&ending));
        found.map(Arc::as_ref)
    }
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Remark {
    Remark::new(path, format!("it cannot be read: {cause}"))
}

/// Lists a folder's own files, sorted.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    walk(folder, 1).flatten().collect()
}

/// Lists the files at any depth, sorted. A folder that does not exist has none.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    walk(folder, usize::MAX).flatten().collect()
}

/// Yields each file down to this depth, and a remark on each folder that cannot be listed.
pub fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = Result<PathBuf, Remark>> {
    let entries = WalkDir::new(folder)
        .max_depth(depth)
        .sort_by_file_name()
        .into_iter();
    let authors = entries.filter_entry(|it| it.depth() == 0 || !is_litter(&name_of(it.path())));
    authors.filter_map(move |entry| match entry {
        Ok(entry) if entry.path().is_dir() => None,
        Ok(entry) => Some(Ok(entry.into_path())),
        Err(error) => Some(Err(unreadable(error.path().unwrap_or(folder), &error))),
    })
}

fn is_litter(name: &str) -> bool {
    NOT_THE_AUTHORS.contains(&name) || name.starts_with("._")
}

/// Returns the last part of a path. For `.`, that is the folder's real name.
pub fn name_of(path: &Path) -> String {
    let named = match path.file_name() {
        Some(_) => path.to_path_buf(),
        None => path.canonicalize().unwrap_or_default(),
    };
    named
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// Returns the name without its ending. `.vpl` has only an ending.
pub fn stem_of(path: &Path) -> String {
    stem(&name_of(path)).into()
}

pub fn ending_of(path: &Path) -> String {
    lowercase_extension(&name_of(path))
}

pub fn folder_around(path: &Path) -> &Path {
    let parent = path.parent().filter(|it| *it != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Returns a path from a folder above it, with `/` between its parts.
pub fn path_from(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
}
