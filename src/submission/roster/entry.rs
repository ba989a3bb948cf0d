//! The files and folders of a class, whether on disk or in an archive. Nothing is read until needed.

use crate::model::{Blob, Error, Result, file_name};
use crate::submission::{
    archive,
    read::{Reader, name_of},
};
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{BufReader, Read, Seek},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};
use zip::ZipArchive;

pub type SharedZip = Arc<Mutex<ZipArchive<BufReader<File>>>>;

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    /// A file or a folder.
    Disk(PathBuf),
    /// A file of an archive.
    Packed(Packed),
    /// A folder of an archive: its files, by their paths inside it.
    Folder(Vec<(String, Packed)>),
}

#[derive(Clone)]
pub enum Packed {
    Zip(SharedZip, usize),
    Memory(Blob),
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        match &self.content {
            Content::Disk(path) => path.is_dir(),
            Content::Packed(_) => false,
            Content::Folder(_) => true,
        }
    }

    /// What a folder holds, or an archive on disk.
    pub fn children(&self) -> Result<Vec<Entry>> {
        match &self.content {
            Content::Disk(path) if path.is_dir() => list_folder(path),
            Content::Disk(path) => Ok(top_level(list_archive(path, &self.name)?)),
            Content::Packed(_) => Ok(Vec::new()),
            Content::Folder(files) => Ok(top_level(files.clone())),
        }
    }
}

fn list_folder(folder: &Path) -> Result<Vec<Entry>> {
    let unreadable = |error| Error::read(folder, error);
    let mut entries = Vec::new();
    for found in fs::read_dir(folder.canonicalize().map_err(unreadable)?).map_err(unreadable)? {
        let found = found.map_err(unreadable)?;
        let name = name_of(found.file_name().as_ref());
        entries.push(Entry {
            name,
            content: Content::Disk(found.path()),
        });
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}

/// A path that ends in `/` is a folder, which may be all that a student handed in.
fn top_level(files: Vec<(String, Packed)>) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut folders: BTreeMap<String, Vec<(String, Packed)>> = BTreeMap::new();
    for (path, packed) in files {
        match path.split_once('/') {
            Some((folder, "")) => {
                folders.entry(folder.into()).or_default();
            }
            Some((folder, rest)) => {
                folders
                    .entry(folder.into())
                    .or_default()
                    .push((rest.into(), packed));
            }
            None => entries.push(Entry {
                name: path,
                content: Content::Packed(packed),
            }),
        }
    }
    for (name, files) in folders {
        entries.push(Entry {
            name,
            content: Content::Folder(files),
        });
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries
}

fn list_archive(path: &Path, name: &str) -> Result<Vec<(String, Packed)>> {
    let mut file = File::open(path).map_err(|error| Error::read(path, error))?;
    let mut magic = [0; 2];
    if file
        .read_exact(&mut magic)
        .and_then(|()| file.rewind())
        .is_ok()
        && magic == *b"PK"
    {
        return list_zip(file, name);
    }
    if !archive::is_archive(name) {
        return Err(Error::Usage(format!(
            "{name} is neither a folder nor an archive; for one student, use `gabarito grade`"
        )));
    }
    // A tar cannot be read in pieces, so it is held whole, within the limits of one submission.
    let mut reader = Reader::new(&[]).keeping_archives();
    let outcome = reader.file(path, file_name(name));
    let whole = reader.finish(outcome);
    if let Some(problem) = whole.obstacle {
        return Err(Error::Refused(problem));
    }
    let files = whole.tree.files.iter();
    Ok(files
        .map(|(name, data)| (name.clone(), Packed::Memory(data.clone())))
        .collect())
}

fn list_zip(file: File, name: &str) -> Result<Vec<(String, Packed)>> {
    let mut zip = ZipArchive::new(BufReader::new(file))
        .map_err(|error| Error::Refused(archive::corrupt(name, error)))?;
    let entries = archive::zip_entries(&mut zip, name).map_err(Error::Refused)?;
    let zip = Arc::new(Mutex::new(zip));
    Ok(entries
        .into_iter()
        .map(|(path, index)| (path, Packed::Zip(zip.clone(), index)))
        .collect())
}
