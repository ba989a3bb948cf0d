//! The files and folders of a class, on disk or in an archive. Nothing is read until needed.

use crate::model::{Blob, Error, Result, file_name};
use crate::submission::reading::{
    Collector, ZIP_SIGNATURE, corrupt, is_archive, list_members, name_of, read_file,
};
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufReader, Read, Seek},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};
use zip::ZipArchive;

/// One file or folder.
#[derive(Clone)]
pub struct ClassEntry {
    pub name: String,
    pub content: EntryContent,
}

#[derive(Clone)]
pub enum EntryContent {
    /// A file or a folder on disk.
    Disk(PathBuf),
    /// A file of an archive.
    PackedFile(PackedData),
    /// A folder of an archive, with all that is below it.
    PackedFolder(Vec<PackedFile>),
}

#[derive(Clone)]
pub struct PackedFile {
    /// The path from the folder that holds this entry. A path that ends in `/` is itself a folder.
    pub path: String,
    pub data: PackedData,
}

/// Where the bytes of an archive's file are to be had.
#[derive(Clone)]
pub enum PackedData {
    /// Still in the class's zip, which all its students share.
    InZip {
        zip: Arc<Mutex<ZipArchive<BufReader<File>>>>,
        index: usize,
    },
    /// Already read, from a tar.
    InMemory(Blob),
}

impl ClassEntry {
    pub fn on_disk(name: String, path: PathBuf) -> ClassEntry {
        let content = EntryContent::Disk(path);
        ClassEntry { name, content }
    }

    /// Returns the entry's path on disk, or `None` if it is inside an archive.
    pub fn disk_path(&self) -> Option<&PathBuf> {
        match &self.content {
            EntryContent::Disk(path) => Some(path),
            EntryContent::PackedFile(_) | EntryContent::PackedFolder(_) => None,
        }
    }

    pub fn is_folder(&self) -> bool {
        match &self.content {
            EntryContent::Disk(path) => path.is_dir(),
            EntryContent::PackedFile(_) => false,
            EntryContent::PackedFolder(_) => true,
        }
    }

    /// Lists what a folder, or an archive on disk, holds, sorted by name. An archive inside another
    /// is not opened, and gives nothing.
    pub fn children(&self) -> Result<Vec<ClassEntry>> {
        let mut children = match &self.content {
            EntryContent::Disk(path) if path.is_dir() => {
                list_folder(path).map_err(|error| Error::read(path, error))?
            }
            EntryContent::Disk(path) => top_level(list_archive(path, &self.name)?),
            EntryContent::PackedFile(_) => Vec::new(),
            EntryContent::PackedFolder(files) => top_level(files.clone()),
        };
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }
}

fn list_folder(folder: &Path) -> io::Result<Vec<ClassEntry>> {
    let mut entries = Vec::new();
    for disk_entry in fs::read_dir(folder.canonicalize()?)? {
        let disk_entry = disk_entry?;
        let name = name_of(disk_entry.file_name().as_ref());
        entries.push(ClassEntry::on_disk(name, disk_entry.path()));
    }
    Ok(entries)
}

/// Turns an archive's flat list of paths into its top entries: `a/x`, `a/y` and `b` give the folder
/// `a` and the file `b`.
fn top_level(files: Vec<PackedFile>) -> Vec<ClassEntry> {
    let mut entries = Vec::new();
    let mut folders: BTreeMap<String, Vec<PackedFile>> = BTreeMap::new();
    for PackedFile { path, data } in files {
        let Some((folder, rest)) = path.split_once('/') else {
            entries.push(ClassEntry {
                name: path,
                content: EntryContent::PackedFile(data),
            });
            continue;
        };
        // An empty folder counts too, since it may be all that a student handed in.
        let inside = folders.entry(folder.into()).or_default();
        if !rest.is_empty() {
            let path = rest.into();
            inside.push(PackedFile { path, data });
        }
    }
    for (name, files) in folders {
        let content = EntryContent::PackedFolder(files);
        entries.push(ClassEntry { name, content });
    }
    entries
}

fn list_archive(path: &Path, name: &str) -> Result<Vec<PackedFile>> {
    let mut file = File::open(path).map_err(|error| Error::read(path, error))?;
    if starts_as_a_zip(&mut file) {
        return list_zip(file, name);
    }
    if !is_archive(name) {
        return Err(Error::Usage(format!(
            "{name} is neither a folder nor an archive; for one student, use `gabarito grade`"
        )));
    }
    list_tar(path, name)
}

fn starts_as_a_zip(file: &mut File) -> bool {
    let mut start = [0; ZIP_SIGNATURE.len()];
    file.read_exact(&mut start).is_ok() && file.rewind().is_ok() && start == *ZIP_SIGNATURE
}

fn list_zip(file: File, name: &str) -> Result<Vec<PackedFile>> {
    let opened = ZipArchive::new(BufReader::new(file));
    let mut zip = opened.map_err(|error| Error::Refused(corrupt(name, error)))?;
    let members = list_members(&mut zip, name).map_err(Error::Refused)?;
    let zip = Arc::new(Mutex::new(zip));
    let mut files = Vec::new();
    for member in members {
        files.push(PackedFile {
            path: member.path,
            data: PackedData::InZip {
                zip: zip.clone(),
                index: member.index,
            },
        });
    }
    Ok(files)
}

/// Reads all the files of a tar. A tar cannot be read in pieces, so the whole class is held in
/// memory, within the limits of one submission.
fn list_tar(path: &Path, name: &str) -> Result<Vec<PackedFile>> {
    let mut collector = Collector::keeping_inner_archives();
    let outcome = read_file(&mut collector, path, file_name(name));
    let collected = collector.finish(outcome);
    if let Some(problem) = collected.obstacle {
        return Err(Error::Refused(problem));
    }
    let mut files = Vec::new();
    for (path, data) in collected.tree.files {
        let data = PackedData::InMemory(data);
        files.push(PackedFile { path, data });
    }
    Ok(files)
}
