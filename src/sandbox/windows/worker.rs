//! One thread's place to run jobs in.

use super::{launch::Process, machine::essential_layers, watch::watch};
use crate::model::Observation;
use crate::sandbox::{
    job::{Bundle, Job},
    layer::{Layer, Mode},
    observe::observe,
    paths::temporary_folder,
    workspace::Workspace,
};
use std::{io, path::PathBuf};
use tempfile::TempDir;

pub struct WorkerHandle {
    pub layers: Vec<Layer>,
    /// The id of the bundle that is in the workspace.
    installed: Option<u128>,
    workspace: Workspace,
    _folder: TempDir,
}

impl WorkerHandle {
    pub fn start(_mode: Mode, _secrets: &[PathBuf]) -> io::Result<Self> {
        let folder = temporary_folder()?;
        Ok(WorkerHandle {
            layers: essential_layers(),
            installed: None,
            workspace: Workspace::new(folder.path())?,
            _folder: folder,
        })
    }

    /// Runs a job to its end. After an error it takes no more jobs.
    pub fn run(&mut self, job: &Job, program: &Bundle) -> io::Result<Observation> {
        if self.installed != Some(program.id) {
            self.workspace.install(&program.files)?;
            self.installed = Some(program.id);
        }
        self.workspace.prepare(job)?;
        let process = Process::start(job, &self.workspace.paths)?;
        let record = watch(&process, &job.launch.limits, &self.workspace)?;
        drop(process);
        observe(record, job, &self.workspace)
    }
}

impl Drop for WorkerHandle {
    fn drop(&mut self) {
        self.workspace.remove();
    }
}
