//! A worker's folder: the program, the working directory and the input files.

use super::{Collect, Job, os};
use crate::model::{Files, folder_of};
use rustix::fs::{OFlags, statvfs};
use std::{
    fs::{self, File, OpenOptions},
    io::{self, Read, Write},
    os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

/// What a name in a folder is taken to cost.
const ENTRY_BYTES: u64 = 4096;
const MAX_DEPTH: usize = 48;

pub struct Workspace {
    pub root: PathBuf,
    pub work: PathBuf,
    pub program: PathBuf,
    /// Seen as `/dev/shm`, where namespaces work.
    pub shm: PathBuf,
    /// Stdin and the request. They are files, because a program may never read them.
    pub inputs: [(PathBuf, File); 2],
    placed: u64,
}

impl Workspace {
    pub fn new(root: &Path) -> io::Result<Self> {
        let folder = |name: &str| fs::create_dir_all(root.join(name)).map(|()| root.join(name));
        let file = |name: &str| File::create(root.join(name)).map(|file| (root.join(name), file));
        Ok(Workspace {
            root: root.into(),
            work: folder("work")?,
            program: folder("program")?,
            shm: folder("shm")?,
            inputs: [file("stdin")?, file("request")?],
            placed: 0,
        })
    }

    pub fn install(&self, files: &Files) -> io::Result<()> {
        empty(&self.program)?;
        place(&self.program, files, 0o755)
    }

    pub fn prepare(&mut self, job: &Job) -> io::Result<()> {
        for ((_, file), data) in self.inputs.iter().zip([&job.stdin, &job.request]) {
            file.write_all_at(data, 0)?;
            file.set_len(data.len() as u64)?;
        }
        if let Collect::Folder(name) = &job.collect {
            fs::create_dir(self.work.join(name))?;
        }
        self.placed = job
            .files
            .values()
            .map(|data| data.len() as u64 + ENTRY_BYTES)
            .sum();
        place(&self.work, &job.files, 0o644)
    }

    /// The bytes that the program has added.
    pub fn written(&self) -> u64 {
        size(&self.work, 0)
            .saturating_add(size(&self.shm, 0))
            .saturating_sub(self.placed)
    }

    pub fn is_disk_full(&self) -> bool {
        statvfs(&self.root)
            .is_ok_and(|disk| disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < 1 << 20)
    }

    /// `None` if a file is larger than `limit`. Call it only when the run's processes are gone.
    pub fn collect(&self, wanted: &Collect, limit: u64) -> io::Result<Option<Files>> {
        let (base, names) = match wanted {
            Collect::Named(names) => (String::new(), names.clone()),
            Collect::Folder(name) => {
                let folder = self.work.join(name);
                let entries = walkdir::WalkDir::new(&folder)
                    .max_depth(MAX_DEPTH)
                    .into_iter()
                    .flatten();
                let name_of = |entry: walkdir::DirEntry| {
                    Some(entry.path().strip_prefix(&folder).ok()?.to_str()?.into())
                };
                (format!("{name}/"), entries.filter_map(name_of).collect())
            }
        };
        let mut files = Files::new();
        for name in names {
            let path = self.work.join(format!("{base}{name}"));
            let is_folder =
                |folder: &Path| folder.symlink_metadata().is_ok_and(|found| found.is_dir());
            let is_direct = path
                .ancestors()
                .skip(1)
                .take_while(|folder| *folder != self.root)
                .all(is_folder);
            let Some(found) = path
                .symlink_metadata()
                .ok()
                .filter(|found| is_direct && found.is_file())
            else {
                continue;
            };
            if found.len() > limit {
                return Ok(None);
            }
            if found.mode() & 0o400 == 0 {
                os::chmod(&path, 0o600);
            }
            let flags = (OFlags::NOFOLLOW | OFlags::NONBLOCK).bits() as i32;
            let mut data = Vec::new();
            OpenOptions::new()
                .read(true)
                .custom_flags(flags)
                .open(&path)?
                .take(limit)
                .read_to_end(&mut data)?;
            files.insert(name, data.into());
        }
        Ok(Some(files))
    }

    pub fn clear(&self) -> io::Result<()> {
        empty(&self.shm)?;
        // An unconfined program may have removed its own directory.
        empty(&self.work).or_else(|_| fs::create_dir(&self.work))
    }

    pub fn remove(&self) {
        let _ = empty(&self.root);
        let _ = fs::remove_dir(&self.root);
    }
}

fn place(folder: &Path, files: &Files, mode: u32) -> io::Result<()> {
    for (name, data) in files {
        if name.contains('/') {
            fs::create_dir_all(folder.join(folder_of(name)))?;
        }
        OpenOptions::new()
            .write(true)
            .create_new(true)
            .mode(mode)
            .open(folder.join(name))?
            .write_all(data)?;
    }
    Ok(())
}

/// Lists a folder, first taking back any permission that the program removed from it.
fn entries(folder: &Path) -> io::Result<Vec<fs::DirEntry>> {
    let found = folder.symlink_metadata()?;
    if !found.is_dir() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    if found.mode() & 0o700 != 0o700 {
        os::chmod(&folder.join(""), 0o755);
    }
    fs::read_dir(folder)?.collect()
}

fn size(folder: &Path, depth: usize) -> u64 {
    let listed = entries(folder);
    if depth > MAX_DEPTH
        || listed
            .as_ref()
            .is_err_and(|error| error.kind() == io::ErrorKind::InvalidFilename)
    {
        return u64::MAX;
    }
    let size_of = |entry: fs::DirEntry| match entry.metadata() {
        Ok(found) if found.is_dir() => size(&entry.path(), depth + 1),
        Ok(found) => found.len(),
        Err(_) => 0,
    };
    let sizes = listed.into_iter().flatten().map(size_of);
    sizes.fold(0, |total, bytes| {
        total.saturating_add(bytes).saturating_add(ENTRY_BYTES)
    })
}

/// Folders are moved up to the top before they are emptied, so no depth defeats the removal.
fn empty(top: &Path) -> io::Result<()> {
    let (mut pending, mut moved) = (vec![top.to_path_buf()], 0_u64);
    while let Some(folder) = pending.pop() {
        for entry in entries(&folder)? {
            let mut path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            if folder != top {
                let free = (moved..)
                    .find(|n| top.join(format!(".{n}")).symlink_metadata().is_err())
                    .unwrap_or(0);
                os::chmod(&path, 0o755);
                fs::rename(&path, top.join(format!(".{free}")))?;
                (path, moved) = (top.join(format!(".{free}")), free + 1);
            }
            pending.push(path);
        }
        if folder != top {
            fs::remove_dir(folder)?;
        }
    }
    Ok(())
}
