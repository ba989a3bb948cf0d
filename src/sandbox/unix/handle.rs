//! The grader's end of one worker: starts the process, sends it jobs and waits for its replies.
//!
//! A worker is this same binary, started with [`WORKER_ARGUMENT`]; its end is in `worker`. Its
//! stdin is the socket for the messages of `wire`, and its stdout is the lifeline of `interrupt`.

use super::{
    interrupt::catch_interrupts,
    os::essential_layers,
    wire::{self, Hello, Namespaces, Order, Reply, Setup},
    worker::WORKER_ARGUMENT,
};
use crate::model::Observation;
use crate::sandbox::{
    job::{Bundle, Job},
    layer::{Layer, Mode},
    paths::temporary_folder,
};
use std::{
    borrow::Cow,
    env,
    ffi::OsString,
    io::{self, BufReader},
    net::Shutdown,
    os::{
        fd::OwnedFd,
        unix::{net::UnixStream, process::CommandExt},
    },
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};
use tempfile::TempDir;

pub struct WorkerHandle {
    process: Child,
    socket: BufReader<UnixStream>,
    /// The confinement that the worker found.
    pub layers: Vec<Layer>,
    /// The id of the bundle that the worker has.
    installed: Option<u128>,
    folder: TempDir,
}

impl WorkerHandle {
    pub fn start(mode: Mode, secrets: &[PathBuf]) -> io::Result<Self> {
        // Entering a namespace can fail halfway, with no way back out, so that takes a new worker.
        Self::start_with(mode, secrets, Namespaces::Try)
            .or_else(|error| Self::start_with(mode, secrets, Namespaces::Skip(error.to_string())))
    }

    fn start_with(mode: Mode, secrets: &[PathBuf], namespaces: Namespaces) -> io::Result<Self> {
        let mut worker = Self::spawn()?;
        let folder = worker.folder.path().canonicalize()?;
        let path = env::var_os("PATH").unwrap_or_default();
        let setup = Setup {
            secrets: with_other_workers(secrets, &folder),
            folder,
            confine: mode != Mode::Off,
            essential_layers: essential_layers(),
            search_path: env::split_paths(&path).map(OsString::from).collect(),
            namespaces,
        };
        wire::send(worker.socket.get_mut(), &setup)?;
        let hello: Hello = wire::receive(&mut worker.socket)?;
        worker.layers = hello.map_err(io::Error::other)?;
        Ok(worker)
    }

    fn spawn() -> io::Result<Self> {
        let folder = temporary_folder()?;
        let (ours, theirs) = UnixStream::pair()?;
        let process = Command::new(env::current_exe()?)
            .arg(WORKER_ARGUMENT)
            .env_clear()
            .current_dir("/")
            .stdin(OwnedFd::from(theirs))
            .stdout(OwnedFd::from(catch_interrupts()?.try_clone()?))
            .stderr(Stdio::null())
            // Out of the terminal's reach, Ctrl-C does not kill it before it has cleaned up.
            .process_group(0)
            .spawn()?;
        Ok(WorkerHandle {
            process,
            socket: BufReader::new(ours),
            layers: Vec::new(),
            installed: None,
            folder,
        })
    }

    /// Sends the worker a job, and waits for what it observed. After an error it takes no more
    /// jobs.
    pub fn run(&mut self, job: &Job, program: &Bundle) -> io::Result<Observation> {
        let is_new = self.installed != Some(program.id);
        self.installed = Some(program.id);
        let order = Order {
            job: Cow::Borrowed(job),
            program: is_new.then_some(Cow::Borrowed(&program.files)),
        };
        let Ok(reply) = self.exchange(&order) else {
            let cause = "the process that runs the program was killed";
            return Err(io::Error::other(cause));
        };
        reply.map_err(io::Error::other)
    }

    fn exchange(&mut self, order: &Order) -> io::Result<Reply> {
        wire::send(self.socket.get_mut(), order)?;
        wire::receive(&mut self.socket)
    }
}

impl Drop for WorkerHandle {
    /// Closes the socket, which makes the worker clean up and exit, and waits for that.
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// Returns the secrets, plus the parent of this worker's `folder`. The other workers' folders lie
/// there, and hold other students' programs.
fn with_other_workers(secrets: &[PathBuf], folder: &Path) -> Vec<OsString> {
    let mut secrets: Vec<OsString> = secrets.iter().map(OsString::from).collect();
    if let Some(parent) = folder.parent() {
        secrets.push(parent.into());
    }
    secrets
}
