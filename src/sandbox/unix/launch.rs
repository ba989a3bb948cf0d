//! Starts a program or a server, and holds the worker's ends of its descriptors.
//!
//! | Descriptor | What the program finds there |
//! |---|---|
//! | 0 | Stdin, a file |
//! | 1, 2 | Stdout and stderr, pipes |
//! | 3 | The request, a file |
//! | 4 | The channel, a pipe for an adapter's replies |
//! | 5 | The control socket, in a server only |
//!
//! The child's own steps are in `exec`. Once it has started, `watch` takes over.

use super::{
    exec::{CStringList, ExecPlan},
    limits::backstops,
    os::{self, Guard},
    pipes::OutputPipes,
};
use crate::sandbox::{
    job::{Job, Launch, Server},
    paths::WorkerPaths,
};
use rustix::fs::{OFlags, fcntl_setfl};
use std::{
    ffi::CString,
    fs::File,
    io::{self, Seek, Write},
    ops::Range,
    os::{
        fd::{AsRawFd, RawFd},
        unix::{ffi::OsStrExt, net::UnixStream},
    },
};

/// The descriptors of the request, the channel and the control socket.
pub const RESERVED_DESCRIPTORS: Range<RawFd> = 3..6;

/// A child of the worker, in a session of its own. Dropping it ends it.
pub struct Process {
    /// The id of the process, and also of its process group.
    pub pid: i32,
    pub pipes: OutputPipes,
    /// The socket on which to ask for runs. Only a server has one.
    pub control: Option<UnixStream>,
    /// How many runs it has been asked for, as a server.
    pub runs: usize,
    stdin: File,
    request: File,
    is_reaped: bool,
}

/// What a command is started as.
#[derive(Clone, Copy)]
enum StartAs<'a> {
    OneRun { args: &'a [String] },
    Server(&'a Server),
}

/// What the kernel tells of a child that has ended.
pub struct Reaped {
    pub wait_status: i32,
    pub usage: libc::rusage,
}

impl Process {
    pub fn start_run(job: &Job, guard: &mut Guard, paths: &WorkerPaths) -> io::Result<Self> {
        let role = StartAs::OneRun { args: &job.args };
        Self::start(&job.launch, role, guard, paths)
    }

    pub fn start_server(
        launch: &Launch,
        server: &Server,
        guard: &mut Guard,
        paths: &WorkerPaths,
    ) -> io::Result<Self> {
        Self::start(launch, StartAs::Server(server), guard, paths)
    }

    fn start(
        launch: &Launch,
        role: StartAs,
        guard: &mut Guard,
        paths: &WorkerPaths,
    ) -> io::Result<Self> {
        let arguments = CStringList::new(arguments(launch, role, paths))?;
        let environment = CStringList::new(environment(launch, role, paths))?;
        let stdin = File::open(&paths.stdin)?;
        let request = File::open(&paths.request)?;
        let pipes = OutputPipes::new()?;
        let (control, their_control) = match role {
            StartAs::Server(_) => Some(UnixStream::pair()?).unzip(),
            StartAs::OneRun { .. } => (None, None),
        };
        let plan = ExecPlan {
            arguments,
            environment,
            descriptors: [
                Some(stdin.as_raw_fd()),
                Some(pipes.stdout.writer.as_raw_fd()),
                Some(pipes.stderr.writer.as_raw_fd()),
                Some(request.as_raw_fd()),
                Some(pipes.channel.writer.as_raw_fd()),
                their_control.as_ref().map(AsRawFd::as_raw_fd),
            ],
            folder: CString::new(paths.work.as_os_str().as_bytes())?,
            backstops: backstops(launch, guard.process_backstop(launch.limits.processes)),
            confinement: guard.confinement(&launch.readable, paths)?,
        };
        Ok(Process {
            pid: plan.spawn().map_err(|error| launch.cannot_start(&error))?,
            pipes,
            control,
            runs: 0,
            stdin,
            request,
            is_reaped: false,
        })
    }

    /// Asks a server for one run. If it is dead, the watch finds out.
    pub fn ask_for_a_run(&mut self) {
        self.runs += 1;
        // The last run shared these open files with the server: it moved their positions, and may
        // have changed their flags.
        let _ = self.stdin.rewind();
        let _ = self.request.rewind();
        let _ = fcntl_setfl(&self.stdin, OFlags::empty());
        let _ = fcntl_setfl(&self.request, OFlags::empty());
        for pipe in self.pipes.all() {
            let _ = fcntl_setfl(&pipe.writer, OFlags::empty());
        }
        if let Some(control) = &mut self.control {
            let _ = control.write_all(b"!");
        }
    }

    pub fn is_alive(&self) -> bool {
        !self.is_reaped
    }

    /// Returns how the process ended, without waiting. `None` if it has not, or was reaped before.
    pub fn try_reap(&mut self) -> Option<Reaped> {
        self.wait(libc::WNOHANG)
    }

    /// Kills the process and its group, and waits until the process is gone.
    pub fn end(&mut self) {
        os::kill(-self.pid);
        if self.is_alive() {
            os::kill(self.pid);
            self.wait(0);
        }
    }

    fn wait(&mut self, flags: libc::c_int) -> Option<Reaped> {
        if self.is_reaped {
            return None;
        }
        let mut wait_status = 0;
        // SAFETY: the struct holds only numbers, so all zeroes are a valid one.
        let mut usage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to locals.
        let ended = unsafe { libc::wait4(self.pid, &mut wait_status, flags, &mut usage) };
        if ended != self.pid {
            return None;
        }
        self.is_reaped = true;
        Some(Reaped { wait_status, usage })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_alive() {
            self.end();
        }
    }
}

fn arguments(launch: &Launch, role: StartAs, paths: &WorkerPaths) -> Vec<String> {
    let mut words = Vec::new();
    for word in &launch.command {
        words.push(paths.resolve(word));
    }
    if let StartAs::OneRun { args } = role {
        words.extend_from_slice(args);
    }
    words
}

fn environment(launch: &Launch, role: StartAs, paths: &WorkerPaths) -> Vec<String> {
    let mut variables = Vec::new();
    for (name, value) in &launch.env {
        variables.push(format!("{name}={}", paths.resolve(value)));
    }
    if let StartAs::Server(Server::Forking { variable, value }) = role {
        variables.push(format!("{variable}={}", paths.resolve(value)));
    }
    variables
}
