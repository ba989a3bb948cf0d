//! Where a run begins: the grader's pool of workers, one for each of its threads.
//!
//! Each worker has a folder of its own, and runs one job at a time there.

use super::{
    job::{Bundle, Job},
    layer::{Layer, Mode},
    system::{WorkerHandle, catch_interrupts, essential_layers, hide_memory},
};
use crate::model::{Error, Observation, Result, interrupted, stop_if_interrupted};
use std::{
    io,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

pub struct Sandbox {
    mode: Mode,
    /// What no program may read, such as the pack.
    secrets: Vec<PathBuf>,
    /// A worker for each thread, so that a thread finds again the programs and fork servers that it
    /// left. A slot is empty until its first job, and again after its worker has failed.
    workers: Vec<Mutex<Option<WorkerHandle>>>,
}

impl Sandbox {
    pub fn new(mode: Mode, secrets: Vec<PathBuf>, threads: usize) -> Result<Self> {
        catch_interrupts().map_err(Error::machine)?;
        if mode != Mode::Off {
            hide_memory();
        }
        let secrets = secrets
            .iter()
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        Ok(Sandbox {
            mode,
            secrets,
            workers: (0..threads).map(|_| Mutex::default()).collect(),
        })
    }

    /// Runs a job to its end. A program that fails is an observation; an error is never its fault.
    pub fn run(&self, thread: usize, job: &Job, program: &Bundle) -> Result<Observation> {
        let slot = &self.workers[thread % self.workers.len()];
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        stop_if_interrupted()?;
        let mut observed = self.run_in(&mut slot, job, program);
        // The run before may have killed the worker, so the job gets a second try on a new one.
        if observed.is_err() && !interrupted() {
            observed = self.run_in(&mut slot, job, program);
        }
        stop_if_interrupted()?;
        observed.map_err(Error::machine)
    }

    /// Runs a job on the slot's worker, starting one if need be. A worker that fails is dropped.
    fn run_in(
        &self,
        slot: &mut Option<WorkerHandle>,
        job: &Job,
        program: &Bundle,
    ) -> io::Result<Observation> {
        let mut worker = match slot.take() {
            Some(worker) => worker,
            None => WorkerHandle::start(self.mode, &self.secrets)?,
        };
        let observation = worker.run(job, program)?;
        *slot = Some(worker);
        Ok(observation)
    }

    /// Returns the word for how confined runs are, as reports record it.
    pub fn level(&self) -> &'static str {
        let essentials = essential_layers();
        let missing = self.missing();
        if self.mode == Mode::Off {
            "off"
        } else if missing.is_empty() {
            "full"
        } else if missing.len() == essentials.len() {
            "limits"
        } else {
            "partial"
        }
    }

    /// Returns the layers that full confinement needs and this machine lacks.
    pub fn missing(&self) -> Vec<Layer> {
        let mut layers = essential_layers();
        layers.retain(|layer| layer.state.is_err());
        layers
    }

    /// Starts a worker, and returns every layer as that worker finds it.
    pub fn layers(&self) -> Result<Vec<Layer>> {
        let worker = WorkerHandle::start(self.mode, &self.secrets).map_err(Error::machine)?;
        Ok(worker.layers.clone())
    }
}
