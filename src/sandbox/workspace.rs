//! A worker's folder through its runs: filled before each, measured during it, and emptied after.

use super::{
    folders::{self, ENTRY_BYTES},
    job::{Collect, Job},
    paths::WorkerPaths,
    system::files::free_bytes,
    usage::MIB,
};
use crate::model::Files;
use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::Path,
};

const EXECUTABLE_FILE: u32 = 0o755;
const PLAIN_FILE: u32 = 0o644;
/// With less room than this, a disk counts as full.
const LEAST_FREE_BYTES: u64 = MIB;

pub struct Workspace {
    pub paths: WorkerPaths,
    /// This file and `request` are rewritten in place for each run, since a fork server keeps them
    /// open.
    stdin: File,
    request: File,
    /// The size of the job's own files, which are not held against the program.
    placed_bytes: u64,
}

impl Workspace {
    pub fn new(root: &Path) -> io::Result<Self> {
        let paths = WorkerPaths::under(root);
        for folder in [&paths.work, &paths.program, &paths.shm] {
            fs::create_dir_all(folder)?;
        }
        Ok(Workspace {
            stdin: File::create(&paths.stdin)?,
            request: File::create(&paths.request)?,
            paths,
            placed_bytes: 0,
        })
    }

    /// Replaces the program's files.
    pub fn install(&self, files: &Files) -> io::Result<()> {
        folders::empty(&self.paths.program)?;
        folders::place(&self.paths.program, files, EXECUTABLE_FILE)
    }

    /// Writes the input of one run.
    pub fn prepare(&mut self, job: &Job) -> io::Result<()> {
        overwrite(&self.stdin, &job.stdin)?;
        overwrite(&self.request, &job.request)?;
        if let Collect::Folder(name) = &job.collect {
            fs::create_dir(self.paths.work.join(name))?;
        }
        let contents = job.files.values();
        self.placed_bytes = contents.map(|data| data.len() as u64 + ENTRY_BYTES).sum();
        folders::place(&self.paths.work, &job.files, PLAIN_FILE)
    }

    /// Counts the bytes that the program has added to its folders.
    pub fn bytes_written(&self) -> u64 {
        folders::size(&self.paths.work)
            .saturating_add(folders::size(&self.paths.shm))
            .saturating_sub(self.placed_bytes)
    }

    pub fn is_disk_full(&self) -> bool {
        free_bytes(&self.paths.root).is_some_and(|bytes| bytes < LEAST_FREE_BYTES)
    }

    /// Removes all that a run was given or wrote.
    pub fn clear(&self) -> io::Result<()> {
        folders::empty(&self.paths.shm)?;
        // An unconfined program may have removed its own directory.
        folders::empty(&self.paths.work).or_else(|_| fs::create_dir(&self.paths.work))
    }

    pub fn remove(&self) {
        let _ = folders::empty(&self.paths.root);
        let _ = fs::remove_dir(&self.paths.root);
    }
}

fn overwrite(mut file: &File, data: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(data)?;
    file.set_len(data.len() as u64)
}
