//! A worker: a small single-threaded process that starts programs, watches them and cleans up.
//!
//! It confines itself once, and then takes one job at a time from the grader's `handle`. For each
//! it fills the `workspace`, starts the program with `launch`, follows it with `watch`, and replies
//! with what `observe` makes of that.
//!
//! A run is *fresh* when its command is started for it, and *warm* when one of the `servers` does
//! it.

use super::{
    interrupt::survive_file_size_limit,
    launch::{Process, RESERVED_DESCRIPTORS},
    os::{self, Guard},
    servers::Servers,
    watch::{ChildSignals, Watch},
    wire::{self, Hello, Order, Reply, Setup},
};
use crate::model::{Ending, Observation};
use crate::sandbox::{
    ending::{RunRecord, Used},
    job::{Job, Server},
    observe::observe,
    workspace::Workspace,
};
use libc::{STDERR_FILENO, STDIN_FILENO};
use std::{
    env,
    io::{self, BufReader},
    ops::Range,
    os::{
        fd::{FromRawFd, RawFd},
        unix::net::UnixStream,
    },
    process::ExitCode,
};

/// Given this first argument, the binary is a worker.
pub const WORKER_ARGUMENT: &str = "--internal-worker";

/// The descriptors that whatever started the grader may have left open.
const INHERITED_DESCRIPTORS: Range<RawFd> = 3..1024;
const USUAL_UMASK: libc::mode_t = 0o022;

/// Does a worker's job, if this process was started as one.
pub fn serve_if_helper() -> Option<ExitCode> {
    if env::args_os().nth(1)? != WORKER_ARGUMENT {
        return None;
    }
    match serve() {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(_) => Some(ExitCode::FAILURE),
    }
}

/// Runs this process as a worker, until the grader closes the socket or there is an error.
fn serve() -> io::Result<()> {
    forget_what_was_inherited();
    // SAFETY: the grader passes its socket as stdin, and nothing else here owns that.
    let mut socket = BufReader::new(unsafe { UnixStream::from_raw_fd(STDIN_FILENO) });

    let setup: Setup = wire::receive(&mut socket)?;
    let started = Worker::new(&setup);
    let hello: Hello = match &started {
        Ok(worker) => Ok(worker.guard.layers.clone()),
        Err(error) => Err(error.to_string()),
    };
    wire::send(socket.get_mut(), &hello)?;
    let mut worker = started?;

    while let Ok(order) = wire::receive::<Order>(&mut socket) {
        let reply: Reply = worker.carry_out(order).map_err(|error| error.to_string());
        let sent = wire::send(socket.get_mut(), &reply);
        if sent.is_err() || reply.is_err() {
            break;
        }
    }
    Ok(())
}

/// Closes inherited descriptors and resets the umask: nothing of the user's shell may reach a
/// program.
fn forget_what_was_inherited() {
    for descriptor in INHERITED_DESCRIPTORS {
        // SAFETY: the process has just started, so nothing in it owns these.
        unsafe { libc::close(descriptor) };
    }
    // No file of ours may take a number that programs are given: a child would overwrite it while
    // it moves its descriptors into place.
    for descriptor in RESERVED_DESCRIPTORS {
        // SAFETY: these were closed above.
        unsafe { libc::dup2(STDERR_FILENO, descriptor) };
    }
    // SAFETY: takes no pointers.
    unsafe { libc::umask(USUAL_UMASK) };
}

struct Worker {
    guard: Guard,
    workspace: Workspace,
    child_signals: ChildSignals,
    servers: Servers,
}

impl Worker {
    fn new(setup: &Setup) -> io::Result<Self> {
        survive_file_size_limit()?;
        let guard = Guard::enter(setup)?;
        let workspace = Workspace::new(&setup.folder)?;
        Ok(Worker {
            guard,
            workspace,
            child_signals: ChildSignals::new()?,
            servers: Servers::default(),
        })
    }

    fn carry_out(&mut self, order: Order) -> io::Result<Observation> {
        if let Some(files) = order.program {
            self.workspace.install(&files)?;
        }
        let record = self.run(&order.job)?;
        let any_kill_is_from_outside = self.guard.is_kill_from_outside();
        if any_kill_is_from_outside && record.ending == Ending::Signalled(libc::SIGKILL) {
            let cause = "the program was killed from outside, perhaps for want of memory";
            return Err(io::Error::other(cause));
        }
        observe(record, &order.job, &self.workspace)
    }

    fn run(&mut self, job: &Job) -> io::Result<RunRecord> {
        if let Some(server) = &job.launch.server
            && !self.servers.is_unfit(&job.launch)
            && let Some(record) = self.run_warm(job, server)?
        {
            return Ok(record);
        }
        match job.launch.server {
            Some(Server::Resident { .. }) => Ok(aborted()),
            _ => self.run_fresh(job),
        }
    }

    fn run_fresh(&mut self, job: &Job) -> io::Result<RunRecord> {
        self.workspace.prepare(job)?;
        let mut process = Process::start_run(job, &mut self.guard, &self.workspace.paths)?;
        let record = self.watch(&mut process, job)?;
        record.ok_or_else(|| io::Error::other("the program was lost"))
    }

    /// Has a job run by its server. `None` if the server failed, which is never held against the
    /// program.
    fn run_warm(&mut self, job: &Job, kind: &Server) -> io::Result<Option<RunRecord>> {
        self.workspace.prepare(job)?;
        let launch = &job.launch;
        let paths = &self.workspace.paths;
        let mut server = match self.servers.take(launch) {
            Some(server) => server,
            None => Process::start_server(launch, kind, &mut self.guard, paths)?,
        };
        server.ask_for_a_run();
        let Some(record) = self.watch(&mut server, job)? else {
            self.servers.note_loss(launch, &server);
            self.workspace.clear()?;
            return Ok(None);
        };
        self.servers.put_back(launch, server);
        Ok(Some(record))
    }

    fn watch(&self, process: &mut Process, job: &Job) -> io::Result<Option<RunRecord>> {
        let watch = Watch {
            process,
            limits: &job.launch.limits,
            idle_servers: &self.servers.pids(),
            child_signals: &self.child_signals,
            guard: &self.guard,
            workspace: &self.workspace,
        };
        watch.until_the_end()
    }
}

fn aborted() -> RunRecord {
    RunRecord {
        ending: Ending::Signalled(libc::SIGABRT),
        stdout: Vec::new(),
        stderr: Vec::new(),
        channel: Vec::new(),
        used: Used::default(),
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.servers.end_all();
        os::end_strays(&[]);
        self.workspace.remove();
    }
}
