//! A pack's files, whether on disk, in a zip or embedded in the binary.
//!
//! What editors and systems leave behind, such as `.DS_Store` or `notes~`, is never listed.

use super::zipped::ZippedPack;
use crate::model::{Blob, Error, Files, Result, joined, prefixed, text, with_slashes};
use include_dir::{DirEntry, include_dir};
use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};
use walkdir::WalkDir;

static BUNDLED_CASES: DirEntry = DirEntry::Dir(include_dir!("$CARGO_MANIFEST_DIR/cases"));
static BUNDLED_REFERENCE: DirEntry = DirEntry::Dir(include_dir!("$CARGO_MANIFEST_DIR/reference"));

/// The largest that a single file of a pack may be.
const MAX_FILE_MIB: u64 = 64;

/// The path of a file or a folder of a pack. There need not be anything at it.
#[derive(Clone, Debug)]
pub enum Store {
    Disk(PathBuf),
    /// A path relative to the root of the pack that is embedded in the binary.
    Bundled(PathBuf),
    /// A path relative to the root of a zipped pack.
    Zipped(Arc<ZippedPack>, String),
}

/// A file or a folder within a folder.
struct Listed {
    name: String,
    is_folder: bool,
}

impl Store {
    /// Returns the root of the pack in this zip.
    pub fn unzipped(path: &Path) -> Result<Store> {
        Ok(Store::Zipped(ZippedPack::read(path)?.into(), String::new()))
    }

    pub fn join(&self, path: &str) -> Store {
        match self {
            Store::Disk(root) => Store::Disk(root.join(path)),
            Store::Bundled(root) => Store::Bundled(root.join(path)),
            Store::Zipped(zip, root) => {
                // Nothing is at a path that leads out of the zip.
                Store::Zipped(zip.clone(), joined(root, path).unwrap_or("..".into()))
            }
        }
    }

    pub fn on_disk(&self) -> Option<&PathBuf> {
        match self {
            Store::Disk(path) => Some(path),
            Store::Bundled(_) | Store::Zipped(..) => None,
        }
    }

    /// Returns the folder or the zip that this is read from, or `None` for the bundled pack.
    pub fn origin(&self) -> Option<&PathBuf> {
        match self {
            Store::Zipped(zip, _) => Some(&zip.path),
            _ => self.on_disk(),
        }
    }

    /// Returns the path as it is shown to a person, without a leading `./`.
    pub fn label(&self) -> String {
        let path = match self {
            Store::Disk(path) | Store::Bundled(path) => path,
            Store::Zipped(zip, path) => &zip.path.join(path),
        };
        with_slashes(&path.strip_prefix(".").unwrap_or(path).to_string_lossy())
    }

    /// Reads the file at this path, or returns `None` if there is nothing there.
    pub fn read(&self) -> Result<Option<Blob>> {
        match self {
            Store::Disk(path) => read_from_disk(path),
            Store::Bundled(path) => {
                let file = find_embedded(path).and_then(DirEntry::as_file);
                Ok(file.map(|file| file.contents().into()))
            }
            Store::Zipped(zip, path) => Ok(zip.files.get(path).cloned()),
        }
    }

    /// Reads the file as text with LF line ends, whatever encoding and line ends it was saved with.
    pub fn read_text(&self) -> Result<Option<String>> {
        Ok(self.read()?.map(|data| text::clean(&data)))
    }

    /// Reads every file below this folder, at any depth. A folder that does not exist has none.
    pub fn files(&self) -> Result<Files> {
        match self {
            Store::Disk(root) => files_on_disk(root),
            Store::Bundled(_) | Store::Zipped(..) => self.files_in_memory(),
        }
    }

    /// Lists the names of the files and the folders in this folder, sorted.
    pub fn names(&self) -> Vec<String> {
        self.names_where(|_| true)
    }

    pub fn file_names(&self) -> Vec<String> {
        self.names_where(|listed| !listed.is_folder)
    }

    pub fn folder_names(&self) -> Vec<String> {
        self.names_where(|listed| listed.is_folder)
    }

    fn names_where(&self, is_wanted: fn(&Listed) -> bool) -> Vec<String> {
        let mut listing = match self {
            Store::Disk(path) => list_on_disk(path),
            Store::Bundled(path) => list_in_bundle(path),
            Store::Zipped(zip, path) => list_in_zip(zip, path),
        };
        listing.retain(|listed| is_wanted(listed) && !is_litter(&listed.name));
        let mut names: Vec<String> = listing.into_iter().map(|listed| listed.name).collect();
        names.sort();
        names
    }

    fn files_in_memory(&self) -> Result<Files> {
        let mut files = Files::new();
        for name in self.file_names() {
            if let Some(data) = self.join(&name).read()? {
                files.insert(name, data);
            }
        }
        for name in self.folder_names() {
            let inner = self.join(&name).files_in_memory()?;
            files.extend(prefixed(inner, &format!("{name}/")));
        }
        Ok(files)
    }
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || ["__pycache__", "Thumbs.db"].contains(&name)
}

fn last_part(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn read_from_disk(path: &Path) -> Result<Option<Blob>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() => Err(Error::read(path, "it is not a file")),
        Ok(found) if found.len() > MAX_FILE_MIB << 20 => {
            let cause = format!("it is larger than {MAX_FILE_MIB} MiB");
            Err(Error::read(path, cause))
        }
        _ => {
            let data = fs::read(path).map_err(|error| Error::read(path, error))?;
            Ok(Some(data.into()))
        }
    }
}

fn files_on_disk(root: &Path) -> Result<Files> {
    let mut files = Files::new();
    if !root.is_dir() {
        return Ok(files);
    }
    // The root was asked for by name, so it is no litter even if it is called `.`.
    let walk = WalkDir::new(root)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_litter(&last_part(entry.path())));
    for entry in walk {
        let entry = entry.map_err(|error| Error::read(root, error))?;
        if entry.file_type().is_file()
            && let Ok(relative) = entry.path().strip_prefix(root)
        {
            let data = read_from_disk(entry.path())?.unwrap_or_default();
            files.insert(with_slashes(&relative.to_string_lossy()), data);
        }
    }
    Ok(files)
}

fn list_on_disk(folder: &Path) -> Vec<Listed> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut listing = Vec::new();
    for entry in entries.flatten() {
        let path = entry.path();
        listing.push(Listed {
            name: last_part(&path),
            is_folder: path.is_dir(),
        });
    }
    listing
}

fn list_in_bundle(folder: &Path) -> Vec<Listed> {
    let Some(folder) = find_embedded(folder) else {
        return Vec::new();
    };
    let mut listing = Vec::new();
    for entry in folder.children() {
        listing.push(Listed {
            name: last_part(entry.path()),
            is_folder: entry.as_dir().is_some(),
        });
    }
    listing
}

fn list_in_zip(zip: &ZippedPack, folder: &str) -> Vec<Listed> {
    let start = match folder {
        "" => String::new(),
        _ => format!("{folder}/"),
    };
    let later_paths = zip.files.range(start.clone()..).map(|(path, _)| path);
    let mut listing = Vec::new();
    for inner in later_paths.map_while(|path| path.strip_prefix(&start)) {
        let name = inner.split('/').next().unwrap_or(inner);
        listing.push(Listed {
            name: name.into(),
            is_folder: name != inner,
        });
    }
    listing.dedup_by(|one, other| one.name == other.name);
    listing
}

/// Finds a file or folder of the bundled pack. It goes down a folder at a time, since
/// `Dir::get_entry` would search the whole tree for each file.
fn find_embedded(path: &Path) -> Option<&'static DirEntry<'static>> {
    let mut names = path.iter();
    let mut found = match names.next()?.to_str()? {
        "cases" => &BUNDLED_CASES,
        "reference" => &BUNDLED_REFERENCE,
        _ => return None,
    };
    for name in names {
        let mut children = found.children().iter();
        found = children.find(|child| child.path().file_name() == Some(name))?;
    }
    Some(found)
}
