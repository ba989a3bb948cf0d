//! Where things are in a worker's folder.

use super::job::{PROGRAM, WORK};
use std::{
    io,
    path::{Path, PathBuf},
};
use tempfile::TempDir;

pub struct WorkerPaths {
    /// The worker's folder, which holds all the rest.
    pub root: PathBuf,
    /// The working directory of each run.
    pub work: PathBuf,
    /// The job's bundle, which a run may read and execute.
    pub program: PathBuf,
    /// The folder that a run sees as `/dev/shm`, where namespaces work.
    pub shm: PathBuf,
    /// The run's input. This and `request` are files, since a pipe that is never read would fill
    /// up.
    pub stdin: PathBuf,
    pub request: PathBuf,
}

impl WorkerPaths {
    pub fn under(root: &Path) -> Self {
        WorkerPaths {
            root: root.into(),
            work: root.join("work"),
            program: root.join("program"),
            shm: root.join("shm"),
            stdin: root.join("stdin"),
            request: root.join("request"),
        }
    }

    /// Puts the real folders in place of [`PROGRAM`] and [`WORK`].
    pub fn resolve(&self, text: &str) -> String {
        text.replace(PROGRAM, &self.program.to_string_lossy())
            .replace(WORK, &self.work.to_string_lossy())
    }
}

/// Makes the folder for a new worker.
pub fn temporary_folder() -> io::Result<TempDir> {
    let made = tempfile::Builder::new().prefix("gabarito-").tempdir();
    made.map_err(|error| io::Error::other(format!("cannot make a temporary folder: {error}")))
}
