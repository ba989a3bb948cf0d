//! A pack's files, whether on disk or embedded in the binary.

use crate::model::{Blob, Error, Files, Result};
use include_dir::{DirEntry, include_dir};
use std::{fs, io::ErrorKind, path::PathBuf};
use walkdir::WalkDir;

static BUNDLE: [(&str, DirEntry); 2] = [
    (
        "cases",
        DirEntry::Dir(include_dir!("$CARGO_MANIFEST_DIR/cases")),
    ),
    (
        "reference",
        DirEntry::Dir(include_dir!("$CARGO_MANIFEST_DIR/reference")),
    ),
];

/// The largest single file of a pack.
const MAX_FILE_MIB: u64 = 64;

/// A folder of a pack.
#[derive(Clone, Debug)]
pub enum Store {
    Disk(PathBuf),
    Bundled(PathBuf),
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || ["__pycache__", "Thumbs.db"].contains(&name)
}

impl Store {
    pub fn join(&self, path: &str) -> Store {
        match self {
            Store::Disk(root) => Store::Disk(root.join(path)),
            Store::Bundled(root) => Store::Bundled(root.join(path)),
        }
    }

    pub fn on_disk(&self) -> Option<&PathBuf> {
        match self {
            Store::Disk(path) => Some(path),
            Store::Bundled(_) => None,
        }
    }

    /// The path to show a person.
    pub fn label(&self) -> String {
        let (Store::Disk(path) | Store::Bundled(path)) = self;
        path.strip_prefix(".").unwrap_or(path).display().to_string()
    }

    /// The file at this path, if there is one.
    pub fn read(&self) -> Result<Option<Blob>> {
        match self {
            Store::Bundled(_) => Ok(self
                .embedded()
                .and_then(DirEntry::as_file)
                .map(|file| file.contents().into())),
            Store::Disk(path) => match fs::metadata(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                Ok(found) if !found.is_file() => Err(Error::read(path, "it is not a file")),
                Ok(found) if found.len() > MAX_FILE_MIB << 20 => Err(Error::read(
                    path,
                    format!("it is larger than {MAX_FILE_MIB} MiB"),
                )),
                _ => fs::read(path)
                    .map(|data| Some(data.into()))
                    .map_err(|e| Error::read(path, e)),
            },
        }
    }

    /// The names in this folder, sorted, each with whether it is a folder.
    pub fn list(&self) -> Vec<(String, bool)> {
        let name =
            |path: &std::path::Path| path.file_name().unwrap_or_default().display().to_string();
        let mut names: Vec<(String, bool)> = match self {
            Store::Disk(path) => {
                let entries = fs::read_dir(path).into_iter().flatten().flatten();
                entries
                    .map(|entry| (name(&entry.path()), entry.path().is_dir()))
                    .collect()
            }
            Store::Bundled(_) => {
                let entries = self.embedded().into_iter().flat_map(DirEntry::children);
                entries
                    .map(|entry| (name(entry.path()), entry.as_dir().is_some()))
                    .collect()
            }
        };
        names.retain(|(name, _)| !is_litter(name));
        names.sort();
        names
    }

    /// Every file below this folder.
    pub fn files(&self) -> Result<Files> {
        let mut files = Files::new();
        match self {
            Store::Disk(root) if root.is_dir() => {
                let wanted = |entry: &walkdir::DirEntry| {
                    entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy())
                };
                for entry in WalkDir::new(root)
                    .follow_links(true)
                    .into_iter()
                    .filter_entry(wanted)
                {
                    let entry = entry.map_err(|error| Error::read(root, error))?;
                    if let (true, Ok(path)) =
                        (entry.file_type().is_file(), entry.path().strip_prefix(root))
                    {
                        let data = Store::Disk(entry.path().into()).read()?;
                        files.insert(path.display().to_string(), data.unwrap_or_default());
                    }
                }
            }
            Store::Disk(_) => {}
            Store::Bundled(_) => {
                for (name, is_folder) in self.list() {
                    let child = self.join(&name);
                    if is_folder {
                        let inner = child.files()?.into_iter();
                        files.extend(inner.map(|(path, data)| (format!("{name}/{path}"), data)));
                    } else {
                        files.extend(child.read()?.map(|data| (name, data)));
                    }
                }
            }
        }
        Ok(files)
    }

    /// Goes down a folder at a time: `Dir::get_entry` searches the whole tree for each file.
    fn embedded(&self) -> Option<&'static DirEntry<'static>> {
        let Store::Bundled(path) = self else {
            return None;
        };
        let mut names = path.iter();
        let first = names.next()?;
        let (_, root) = BUNDLE.iter().find(|(name, _)| *name == first)?;
        names.try_fold(root, |folder, name| {
            folder
                .children()
                .iter()
                .find(|entry| entry.path().file_name() == Some(name))
        })
    }
}
