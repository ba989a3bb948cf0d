//! Starts a program in a session of its own, under its limits, with its descriptors in place.

use super::{
    Launch, PROGRAM, WORK,
    limits::backstops,
    os::{self, Guard},
    workspace::Workspace,
};
use rustix::{
    fs::{OFlags, fcntl_setfl},
    process::{Resource, Rlimit},
};
use std::{
    ffi::CString,
    fs::File,
    io::{self, PipeReader, PipeWriter, Seek, Write},
    ops::Range,
    os::{
        fd::{AsFd, AsRawFd},
        unix::{ffi::OsStrExt, net::UnixStream},
    },
};

/// The request, the reply channel and a fork server's control socket.
pub const RESERVED: Range<i32> = 3..6;

pub struct Process {
    pub pid: i32,
    /// Stdout, stderr and the channel. Holding the writing ends spares us from ever seeing EOF.
    pub pipes: [(PipeReader, PipeWriter); 3],
    pub control: Option<UnixStream>,
    pub runs: usize,
    inputs: [File; 2],
    reaped: bool,
}

/// All that the child does between fork and exec, prepared so that it allocates nothing.
pub struct Plan<'a> {
    argv: Vec<*const libc::c_char>,
    env: Vec<*const libc::c_char>,
    folder: CString,
    descriptors: [i32; 6],
    limits: Vec<(Resource, Rlimit)>,
    confine: &'a dyn Fn() -> io::Result<()>,
}

impl Plan<'_> {
    /// Returns only if it fails.
    pub fn exec(&self) -> io::Error {
        let check = |result: i32| {
            if result < 0 {
                Err(io::Error::last_os_error())
            } else {
                Ok(())
            }
        };
        // SAFETY: the pointers are to C strings that outlive the plan, and both lists end in null.
        let steps = || unsafe {
            for (to, &from) in (0..).zip(&self.descriptors) {
                check(if from < 0 {
                    libc::close(to)
                } else {
                    libc::dup2(from, to)
                })?;
            }
            check(libc::chdir(self.folder.as_ptr()))?;
            self.limits
                .iter()
                .try_for_each(|&(resource, limit)| rustix::process::setrlimit(resource, limit))?;
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            (self.confine)()?;
            check(libc::execve(
                self.argv[0],
                self.argv.as_ptr(),
                self.env.as_ptr(),
            ))
        };
        steps().err().unwrap_or(io::ErrorKind::Other.into())
    }
}

impl Process {
    /// With `args`, starts one run. Without, starts the launch's fork server.
    pub fn start(
        launch: &Launch,
        args: Option<&[String]>,
        guard: &mut Guard,
        space: &Workspace,
    ) -> io::Result<Self> {
        let resolve = |text: &String| {
            text.replace(PROGRAM, &space.program.to_string_lossy())
                .replace(WORK, &space.work.to_string_lossy())
        };
        let server = launch.fork_server.as_ref().filter(|_| args.is_none());
        let argv = launch
            .command
            .iter()
            .map(resolve)
            .chain(args.into_iter().flatten().cloned());
        let argv = argv.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let env = launch
            .env
            .iter()
            .chain(server)
            .map(|(name, value)| format!("{name}={}", resolve(value)));
        let env = env.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = |list: &[CString]| {
            list.iter()
                .map(|text| text.as_ptr())
                .chain([std::ptr::null()])
                .collect()
        };

        let inputs = [
            File::open(&space.inputs[0].0)?,
            File::open(&space.inputs[1].0)?,
        ];
        let pipes = [io::pipe()?, io::pipe()?, io::pipe()?];
        pipes
            .iter()
            .try_for_each(|(reader, _)| fcntl_setfl(reader, OFlags::NONBLOCK))?;
        let (control, theirs) = server.map(|_| UnixStream::pair()).transpose()?.unzip();
        let [stdout, stderr, channel] = [0, 1, 2].map(|at| pipes[at].1.as_raw_fd());
        let theirs_fd = theirs.as_ref().map_or(-1, AsRawFd::as_raw_fd);
        let limits = backstops(launch, guard.process_backstop(launch.limits.processes));
        let confine = guard.for_child(&launch.readable, space)?;
        let plan = Plan {
            argv: pointers(&argv),
            env: pointers(&env),
            folder: CString::new(space.work.as_os_str().as_bytes())?,
            descriptors: [
                inputs[0].as_raw_fd(),
                stdout,
                stderr,
                inputs[1].as_raw_fd(),
                channel,
                theirs_fd,
            ],
            limits,
            confine: &confine,
        };
        let pid = os::spawn(&plan).map_err(|error| {
            let name = launch.command[0].replace(PROGRAM, "the built program at .");
            io::Error::other(format!("cannot start {name}: {error}"))
        })?;
        Ok(Process {
            pid,
            pipes,
            control,
            runs: 0,
            inputs,
            reaped: false,
        })
    }

    /// Asks a fork server for one run. If it is dead, the watch finds out.
    pub fn fork(&mut self) {
        self.runs += 1;
        // The last run shared these open files with the server, and may have changed their flags.
        for input in &mut self.inputs {
            let _ = input.rewind();
        }
        for file in self
            .inputs
            .iter()
            .map(AsFd::as_fd)
            .chain(self.pipes.iter().map(|(_, writer)| writer.as_fd()))
        {
            let _ = fcntl_setfl(file, OFlags::empty());
        }
        let _ = self
            .control
            .as_ref()
            .map(|mut control| control.write_all(b"!"));
    }

    pub fn is_alive(&self) -> bool {
        !self.reaped
    }

    /// The wait status and usage, once the process has ended.
    pub fn reap(&mut self, block: bool) -> Option<(i32, libc::rusage)> {
        // SAFETY: both pointers are to locals, and an all-zero rusage is valid.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed() });
        let flags = if block { 0 } else { libc::WNOHANG };
        let ended = !self.reaped
            && unsafe { libc::wait4(self.pid, &mut status, flags, &mut usage) } == self.pid;
        self.reaped |= ended;
        ended.then_some((status, usage))
    }

    pub fn end(&mut self) {
        os::kill(-self.pid);
        if !self.reaped {
            os::kill(self.pid);
            self.reap(true);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            self.end();
        }
    }
}
