//! The grader's side of the workers: starts them on demand and hands each a job at a time.

use super::{
    Bundle, Job, Layer, Mode, WORKER_ARGUMENT, catch_interrupts, os,
    wire::{self, Hello, Order, Reply, Setup},
};
use crate::model::{Error, Files, Observation, Result, interrupted};
use std::{
    io::{self, BufReader},
    os::{
        fd::OwnedFd,
        unix::{net::UnixStream, process::CommandExt},
    },
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{Mutex, PoisonError},
};

pub struct Sandbox {
    mode: Mode,
    secrets: Vec<PathBuf>,
    /// One for each thread, so that a thread meets the programs and warm servers it left.
    workers: Vec<Mutex<Option<Worker>>>,
}

struct Worker {
    process: Child,
    socket: BufReader<UnixStream>,
    layers: Vec<Layer>,
    installed: Option<u128>,
    folder: tempfile::TempDir,
}

impl Sandbox {
    pub fn new(mode: Mode, secrets: Vec<PathBuf>, threads: usize) -> Result<Self> {
        catch_interrupts().map_err(Error::machine)?;
        if mode != Mode::Off {
            os::hide_memory();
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

    /// The layers that full confinement needs and this machine lacks.
    pub fn missing(&self) -> Vec<Layer> {
        os::essentials()
            .into_iter()
            .filter(|layer| layer.state.is_err())
            .collect()
    }

    pub fn level(&self) -> &'static str {
        let present = os::essentials()
            .iter()
            .filter(|layer| layer.state.is_ok())
            .count();
        match (self.mode, present, self.missing().len()) {
            (Mode::Off, ..) => "off",
            (_, _, 0) => "full",
            (_, 0, _) => "limits",
            _ => "partial",
        }
    }

    /// Every layer, as a real worker finds it.
    pub fn layers(&self) -> Result<Vec<Layer>> {
        Ok(self.start().map_err(Error::machine)?.layers.clone())
    }

    pub fn run(&self, thread: usize, job: &Job, program: &Bundle) -> Result<Observation> {
        let mut slot = self.workers[thread % self.workers.len()]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let mut attempt = || -> io::Result<Observation> {
            let mut worker = slot.take().map_or_else(|| self.start(), Ok)?;
            let observation = worker.run(job, program)?.map_err(io::Error::other)?;
            *slot = Some(worker);
            Ok(observation)
        };
        // A worker may be lost to the run before, so a new one gets a second try.
        let mut outcome = Err(Error::Interrupted);
        for _ in 0..2 {
            if outcome.is_err() && !interrupted() {
                outcome = attempt().map_err(Error::machine);
            }
        }
        if interrupted() {
            Err(Error::Interrupted)
        } else {
            outcome
        }
    }

    fn start(&self) -> io::Result<Worker> {
        // Entering a namespace can fail halfway, and there is no way back out.
        self.start_with(true).or_else(|_| self.start_with(false))
    }

    fn start_with(&self, namespaces: bool) -> io::Result<Worker> {
        let unusable = |error| io::Error::other(format!("cannot make a temporary folder: {error}"));
        let folder = tempfile::Builder::new()
            .prefix("gabarito-")
            .tempdir()
            .map_err(unusable)?;
        let (ours, theirs) = UnixStream::pair()?;
        let process = Command::new(std::env::current_exe()?)
            .arg(WORKER_ARGUMENT)
            .env_clear()
            .current_dir("/")
            .stdin(OwnedFd::from(theirs))
            .stdout(OwnedFd::from(catch_interrupts()?.try_clone()?))
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let mut worker = Worker {
            process,
            socket: BufReader::new(ours),
            layers: Vec::new(),
            installed: None,
            folder,
        };
        let folder = worker.folder.path().canonicalize()?;
        let secrets = self
            .secrets
            .iter()
            .cloned()
            .chain(folder.parent().map(PathBuf::from))
            .map(Into::into)
            .collect();
        let setup = Setup {
            folder,
            confine: self.mode != Mode::Off,
            namespaces,
            secrets,
        };
        wire::send(worker.socket.get_mut(), &setup)?;
        worker.layers = wire::receive::<Hello>(&mut worker.socket)?.map_err(io::Error::other)?;
        Ok(worker)
    }
}

impl Worker {
    fn run(&mut self, job: &Job, program: &Bundle) -> io::Result<Reply> {
        let is_new = self.installed.replace(program.id) != Some(program.id);
        let order: Order<&Job, &Files> = (job, is_new.then_some(&program.files));
        let reply = wire::send(self.socket.get_mut(), &order)
            .and_then(|()| wire::receive(&mut self.socket));
        reply.map_err(|_| io::Error::other("the process that runs the program was killed"))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.process.wait();
    }
}
