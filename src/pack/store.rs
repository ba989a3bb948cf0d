//! A pack's files, whether on disk or embedded in the binary.

use crate::model::{Blob, Error, Files, Result};
use include_dir::{Dir, DirEntry, include_dir};
use std::{fs, io::ErrorKind, path::PathBuf};
use walkdir::WalkDir;

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static REFERENCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/reference");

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
            Store::Bundled(_) => Ok(self.embedded_file().map(Blob::from)),
            Store::Disk(path) => match fs::metadata(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                Ok(found) if !found.is_file() => Err(Error::read(path, "it is not a file")),
                Ok(found) if found.len() > MAX_FILE_MIB << 20 => {
                    Err(Error::read(path, format!("it is larger than {MAX_FILE_MIB} MiB")))
                }
                _ => fs::read(path).map(|data| Some(data.into())).map_err(|e| Error::read(path, e)),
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
                entries.map(|entry| (name(&entry.path()), entry.path().is_dir())).collect()
            }
            Store::Bundled(_) => {
                let entries = self.embedded_folder().iter();
                entries.map(|entry| (name(entry.path()), entry.as_dir().is_some())).collect()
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
                for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(wanted)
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

    fn embedded(&self) -> Option<(&'static Dir<'static>, &std::path::Path)> {
        let Store::Bundled(path) = self else { return None };
        let roots = [("cases", &CASES), ("reference", &REFERENCE)];
        roots.into_iter().find_map(|(name, root)| Some((root, path.strip_prefix(name).ok()?)))
    }

    fn embedded_file(&self) -> Option<&'static [u8]> {
        let (root, path) = self.embedded()?;
        Some(root.get_file(path)?.contents())
    }

    fn embedded_folder(&self) -> &'static [DirEntry<'static>] {
        match self.embedded() {
            Some((root, path)) if path.as_os_str().is_empty() => root.entries(),
            Some((root, path)) => root.get_dir(path).map_or(&[], Dir::entries),
            None => &[],
        }
    }
}
