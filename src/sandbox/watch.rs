//! Follows one run until its main process exits or a limit is passed, then ends all that it started.

use super::{
    Usage,
    launch::Process,
    os::{self, Guard},
    workspace::Workspace,
};
use crate::model::{Ending, Limits};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::{
    io::{self, Read},
    os::{fd::AsFd, unix::net::UnixStream},
    time::Instant,
};

pub struct Outcome {
    pub ending: Ending,
    /// Stdout, stderr and the channel.
    pub output: [Vec<u8>; 3],
    pub cpu_seconds: f64,
    pub peak: u64,
}

/// Becomes readable when a child ends.
pub struct Signals(UnixStream);

impl Signals {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
        Ok(Signals(reader))
    }
}

/// Wall time without the time spent queueing for a core, so that a busy machine changes no grade.
#[derive(Default)]
struct Clock {
    last_look: f64,
    /// How long nothing in the run was ready to work.
    idle_seconds: f64,
}

impl Clock {
    /// However loaded the machine, a run ends after this many times its limit.
    const MOST_QUEUEING: f64 = 20.0;

    /// The state at each look stands for the time since the last, so threads that come and go
    /// between looks lose nothing.
    fn charged(&mut self, elapsed: f64, usage: &Usage, limits: &Limits) -> f64 {
        if !usage.is_busy {
            self.idle_seconds += elapsed - self.last_look;
        }
        self.last_look = elapsed;
        let least = elapsed - Clock::MOST_QUEUEING * limits.wall_seconds;
        (self.idle_seconds + usage.cpu_seconds).clamp(least, elapsed)
    }
}

struct Exit {
    status: i32,
    cpu_seconds: f64,
    peak: u64,
}

enum Stop {
    Exit(Exit),
    Limit(Ending),
    ServerLost,
}

/// `idle` are the fork servers that take no part in this run. `None` if this run's server died.
pub fn watch(
    process: &mut Process,
    limits: &Limits,
    idle: &[i32],
    signals: &Signals,
    guard: &Guard,
    workspace: &Workspace,
) -> io::Result<Option<Outcome>> {
    let (started, most_output) = (Instant::now(), limits.output_mib << 20);
    let server = process.control.is_some().then_some(process.pid);
    let mut output = [Vec::new(), Vec::new(), Vec::new()];
    let mut clock = Clock::default();
    let stop = loop {
        let [stdout, stderr, channel] = [0, 1, 2].map(|at| process.pipes[at].0.as_fd());
        let ended = process.control.as_ref().unwrap_or(&signals.0).as_fd();
        let sources = [stdout, stderr, channel, ended, rustix::stdio::stdout()]
            .into_iter()
            .chain(guard.listener());
        let mut sources: Vec<PollFd> = sources
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
            .collect();
        let wait = Timespec {
            tv_sec: 0,
            tv_nsec: (os::LOOK_SECONDS * 1e9) as _,
        };
        match poll(&mut sources, Some(&wait)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready: [bool; 6] =
            std::array::from_fn(|at| sources.get(at).is_some_and(|fd| !fd.revents().is_empty()));
        if ready[4] {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if ready[5] {
            guard.answer(process.pid, server);
        }
        if (0..3).any(|at| ready[at] && !drain(process, at, &mut output[at], most_output)) {
            break Stop::Limit(Ending::Output);
        }
        if let Some(stop) = ready[3].then(|| exit_of(process, signals)).flatten() {
            break stop;
        }
        let elapsed = started.elapsed().as_secs_f64();
        if elapsed >= clock.last_look + os::LOOK_SECONDS {
            let usage = os::usage(process.pid, idle, server, limits.memory_mib << 20);
            let wall_seconds = clock.charged(elapsed, &usage, limits);
            let passed = [
                (Ending::Processes, usage.tasks > limits.processes),
                (Ending::Memory, usage.memory > limits.memory_mib << 20),
                (
                    Ending::Disk,
                    workspace.written().saturating_add(usage.unnamed_bytes)
                        >= limits.disk_mib << 20,
                ),
                (Ending::Cpu, usage.cpu_seconds > limits.cpu_seconds),
                (Ending::Wall, wall_seconds > limits.wall_seconds),
            ];
            if let Some((ending, _)) = passed.into_iter().find(|(_, passed)| *passed) {
                break Stop::Limit(ending);
            }
        }
    };

    let mut strays = 0;
    if !matches!(stop, Stop::Exit(_))
        || os::has_strays(process.pid, &[idle, server.as_slice()].concat())
    {
        process.end();
        strays = os::end_strays(idle);
    }
    let flooded = (0..3)
        .filter(|&at| !drain(process, at, &mut output[at], most_output))
        .count()
        > 0;
    let (ending, cpu_seconds, peak) = match stop {
        Stop::ServerLost => return Ok(None),
        Stop::Limit(ending) => (ending, 0.0, 0),
        Stop::Exit(exit) if flooded => (Ending::Output, exit.cpu_seconds, exit.peak),
        Stop::Exit(exit) => (exit.ending(limits, strays), exit.cpu_seconds, exit.peak),
    };
    Ok(Some(Outcome {
        ending,
        output,
        cpu_seconds,
        peak,
    }))
}

/// Reads what is waiting in a pipe. False once there is more than `most`.
fn drain(process: &Process, pipe: usize, into: &mut Vec<u8>, most: u64) -> bool {
    let room = (most + 1).saturating_sub(into.len() as u64);
    let _ = (&process.pipes[pipe].0).take(room).read_to_end(into);
    into.len() as u64 <= most
}

fn exit_of(process: &mut Process, signals: &Signals) -> Option<Stop> {
    let mut message = [0; 128];
    let length = process
        .control
        .as_ref()
        .unwrap_or(&signals.0)
        .read(&mut message)
        .ok()
        .unwrap_or(0);
    if process.control.is_none() {
        let (status, usage) = process.reap(false)?;
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        let cpu_seconds = seconds(usage.ru_utime) + seconds(usage.ru_stime);
        return Some(Stop::Exit(Exit {
            status,
            cpu_seconds,
            peak: usage.ru_maxrss as u64 * os::RSS_UNIT,
        }));
    }
    // A fork server reports the wait status, CPU seconds and peak memory of its child.
    let text = String::from_utf8_lossy(&message[..length]);
    Some(
        match text
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<Vec<f64>, _>>()
            .as_deref()
        {
            Ok(&[status, cpu_seconds, peak]) => Stop::Exit(Exit {
                status: status as i32,
                cpu_seconds,
                peak: peak as u64 * os::RSS_UNIT,
            }),
            _ => Stop::ServerLost,
        },
    )
}

impl Exit {
    fn ending(&self, limits: &Limits, strays: u64) -> Ending {
        let signal = libc::WIFSIGNALED(self.status).then(|| libc::WTERMSIG(self.status));
        match signal {
            _ if strays >= limits.processes => Ending::Processes,
            _ if self.peak > limits.memory_mib << 20 => Ending::Memory,
            _ if self.cpu_seconds > limits.cpu_seconds => Ending::Cpu,
            Some(libc::SIGXFSZ) => Ending::Disk,
            Some(signal) => Ending::Signalled(signal),
            None => Ending::Exited(libc::WEXITSTATUS(self.status)),
        }
    }
}
