//! A worker: a small single-threaded process that starts programs, watches them and cleans up.

use super::{
    Job, Launch,
    launch::{Process, RESERVED},
    os::{self, Guard},
    watch::{Outcome, Signals, watch},
    wire::{self, Hello, Order, Reply, Setup},
    workspace::Workspace,
};
use crate::model::{Blob, Ending, Observation};
use std::{
    io::{self, BufReader},
    os::{fd::FromRawFd, unix::net::UnixStream},
};

pub const WORKER_ARGUMENT: &str = "--internal-worker";

const MAX_SERVERS: usize = 4;
/// A server is under the CPU limit too, so it retires long before its forks add up to it.
const RUNS_PER_SERVER: usize = 500;

struct Worker {
    guard: Guard,
    workspace: Workspace,
    signals: Signals,
    /// Most recently used last.
    servers: Vec<(Launch, Process)>,
    /// Fork servers that died before their first run.
    unfit: Vec<Launch>,
}

pub fn serve() -> io::Result<()> {
    // SAFETY: the grader passes its socket as descriptor 0, and nothing else here owns it. Whatever
    // was inherited above 2 is dropped, and the numbers that programs are given are kept occupied.
    let mut socket = BufReader::new(unsafe {
        (3..1024).for_each(|fd| _ = libc::close(fd));
        RESERVED.for_each(|fd| _ = libc::dup2(2, fd));
        libc::umask(0o022);
        UnixStream::from_raw_fd(0)
    });
    let setup: Setup = wire::receive(&mut socket)?;
    let started = Worker::new(&setup);
    let hello: Hello = started
        .as_ref()
        .map(|worker| worker.guard.layers.clone())
        .map_err(ToString::to_string);
    wire::send(socket.get_mut(), &hello)?;
    let mut worker = started?;
    while let Ok((job, program)) = wire::receive::<Order>(&mut socket) {
        let installed = program.map_or(Ok(()), |files| worker.workspace.install(&files));
        let reply: Reply = installed
            .and_then(|()| worker.run(&job))
            .map_err(|error| error.to_string());
        if wire::send(socket.get_mut(), &reply).is_err() || reply.is_err() {
            break;
        }
    }
    Ok(())
}

impl Worker {
    fn new(setup: &Setup) -> io::Result<Self> {
        super::interrupt::survive_file_size_limit()?;
        let guard = Guard::enter(setup)?;
        let workspace = Workspace::new(&setup.folder)?;
        Ok(Worker {
            guard,
            workspace,
            signals: Signals::new()?,
            servers: Vec::new(),
            unfit: Vec::new(),
        })
    }

    fn run(&mut self, job: &Job) -> io::Result<Observation> {
        let warm = job.launch.fork_server.is_some() && !self.unfit.contains(&job.launch);
        let outcome = match warm.then(|| self.run_warm(job)).transpose()?.flatten() {
            Some(outcome) => outcome,
            None => self.run_fresh(job)?,
        };
        let Outcome {
            mut ending,
            output: [stdout, stderr, channel],
            cpu_seconds,
            peak,
        } = outcome;
        let limits = &job.launch.limits;
        if self.guard.is_kill_from_outside() && ending == Ending::Signalled(libc::SIGKILL) {
            let cause = "the program was killed from outside, perhaps for want of memory";
            return Err(io::Error::other(cause));
        }
        let mut files = Default::default();
        if matches!(ending, Ending::Exited(_) | Ending::Signalled(_)) {
            if self.workspace.written() >= limits.disk_mib << 20 {
                ending = Ending::Disk;
            } else if let Some(found) = self
                .workspace
                .collect(&job.collect, limits.output_mib << 20)?
            {
                files = found;
            } else {
                ending = Ending::Output;
            }
        }
        if ending != Ending::Exited(0) && ending != Ending::Disk && self.workspace.is_disk_full() {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.workspace.clear()?;
        let stdout = if ending == Ending::Output {
            &stdout[..stdout.len().min(4096)]
        } else {
            &stdout
        };
        let (stdout, stderr, channel) = (stdout.into(), self.readable(stderr), channel.into());
        Ok(Observation {
            ending,
            stdout,
            stderr,
            channel,
            files,
            cpu_seconds,
            peak_mib: peak >> 20,
        })
    }

    fn run_fresh(&mut self, job: &Job) -> io::Result<Outcome> {
        self.workspace.prepare(job)?;
        let mut process = Process::start(
            &job.launch,
            Some(&job.args),
            &mut self.guard,
            &self.workspace,
        )?;
        self.watch(&mut process, job)?
            .ok_or_else(|| io::Error::other("the program was lost"))
    }

    /// `None` if the server failed, which is never held against the program.
    fn run_warm(&mut self, job: &Job) -> io::Result<Option<Outcome>> {
        self.workspace.prepare(job)?;
        let mut server = match self
            .servers
            .iter()
            .position(|(launch, _)| *launch == job.launch)
        {
            Some(at) => self.servers.remove(at).1,
            None => Process::start(&job.launch, None, &mut self.guard, &self.workspace)?,
        };
        server.fork();
        let outcome = self.watch(&mut server, job)?;
        if outcome.is_none() {
            self.unfit
                .extend((server.runs == 1).then(|| job.launch.clone()));
            self.workspace.clear()?;
        } else if server.is_alive() && server.runs < RUNS_PER_SERVER {
            self.servers.push((job.launch.clone(), server));
            self.servers
                .drain(..self.servers.len().saturating_sub(MAX_SERVERS));
        }
        Ok(outcome)
    }

    fn watch(&mut self, process: &mut Process, job: &Job) -> io::Result<Option<Outcome>> {
        let idle: Vec<i32> = self.servers.iter().map(|(_, server)| server.pid).collect();
        watch(
            process,
            &job.launch.limits,
            &idle,
            &self.signals,
            &self.guard,
            &self.workspace,
        )
    }

    /// The start and end of stderr, without this worker's paths, which differ from run to run.
    fn readable(&self, mut stderr: Vec<u8>) -> Blob {
        if stderr.is_empty() {
            return Blob::default();
        }
        let paths = regex::escape(&self.workspace.root.to_string_lossy());
        stderr.truncate(stderr.len().min(64 << 20));
        if let Ok(paths) = regex::bytes::Regex::new(&format!("{paths}/(work|program)/?")) {
            stderr = paths.replace_all(&stderr, b"").into_owned();
        }
        if stderr.len() > 12_000 {
            stderr.splice(4000..stderr.len() - 8000, "\n…\n".bytes());
        }
        stderr.into()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.servers.clear();
        os::end_strays(&[]);
        self.workspace.remove();
    }
}
