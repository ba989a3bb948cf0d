//! Follows one run until its main process exits or a limit is passed, then ends all that it
//! started.
//!
//! The watch sleeps in `poll`, and wakes when there is output to read, when the main process ends,
//! when the grader is interrupted, and when the kernel asks whether the run may send a signal.
//! Every [`os::LOOK_SECONDS`] it also takes a *look* at what the run uses. `ending` has the rules
//! that turn those numbers into an [`Ending`].

use super::{
    exit,
    group::RunGroup,
    launch::Process,
    os::{self, Guard},
};
use crate::model::{Ending, Limits};
use crate::sandbox::{
    ending::{ProcessExit, RunRecord, Used, WallClock, limit_passed},
    usage::MIB,
    workspace::Workspace,
};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::Errno,
};
use std::{
    io::{self, Read},
    os::unix::net::UnixStream,
    time::Instant,
};

const UNTIL_NEXT_LOOK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: (os::LOOK_SECONDS * 1e9) as _,
};
/// Room for a server's notice of three numbers.
const NOTICE_BYTES: usize = 128;

/// A socket that becomes readable when a child of the worker ends.
pub struct ChildSignals(UnixStream);

impl ChildSignals {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
        Ok(ChildSignals(reader))
    }
}

pub struct Watch<'a> {
    /// The program, or the server that runs it.
    pub process: &'a mut Process,
    pub limits: &'a Limits,
    /// The servers that take no part in this run.
    pub idle_servers: &'a [i32],
    pub child_signals: &'a ChildSignals,
    pub guard: &'a Guard,
    pub workspace: &'a Workspace,
}

/// Why the watch stopped following a run.
enum RunStop {
    /// The main process ended by itself.
    Exited(ProcessExit),
    /// The run passed this limit, and is still going.
    OverLimit(Ending),
    /// The server died, so nothing is known of the run.
    ServerLost,
}

/// What woke the watch. If nothing did, it is time for a look.
struct Wakeup {
    /// Whether there is something to read on stdout, stderr and the channel, in that order.
    has_output: [bool; 3],
    may_have_ended: bool,
    is_interrupted: bool,
    wants_to_signal: bool,
}

impl Watch<'_> {
    /// Follows the run to its end, and returns what was seen. `None` if its server died.
    pub fn until_the_end(mut self) -> io::Result<Option<RunRecord>> {
        let stop = self.follow()?;
        let strays = self.end_what_is_left(&stop);
        let has_flooded = self.read_last_output();
        let record = match stop {
            RunStop::ServerLost => return Ok(None),
            RunStop::OverLimit(ending) => self.record(ending, Used::default()),
            RunStop::Exited(exit) if has_flooded => self.record(Ending::Output, exit.used),
            RunStop::Exited(exit) => self.record(exit.ending(self.limits, strays), exit.used),
        };
        Ok(Some(record))
    }

    fn follow(&mut self) -> io::Result<RunStop> {
        let started = Instant::now();
        let mut clock = WallClock::default();
        loop {
            let wakeup = self.wait()?;
            if wakeup.is_interrupted {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if wakeup.wants_to_signal {
                self.guard.answer_signal(&self.group());
            }
            let has_flooded = self.read_output(&wakeup);
            if has_flooded {
                return Ok(RunStop::OverLimit(Ending::Output));
            }
            if wakeup.may_have_ended
                && let Some(stop) = self.read_end()
            {
                return Ok(stop);
            }
            let elapsed = started.elapsed().as_secs_f64();
            if elapsed >= clock.last_look + os::LOOK_SECONDS
                && let Some(ending) = self.look(&mut clock, elapsed)
            {
                return Ok(RunStop::OverLimit(ending));
            }
        }
    }

    fn wait(&self) -> io::Result<Wakeup> {
        let pipes = &self.process.pipes;
        let lifeline = rustix::stdio::stdout();
        let mut sources = vec![
            PollFd::new(&pipes.stdout.reader, PollFlags::IN),
            PollFd::new(&pipes.stderr.reader, PollFlags::IN),
            PollFd::new(&pipes.channel.reader, PollFlags::IN),
            PollFd::new(self.end_notices(), PollFlags::IN),
            PollFd::new(&lifeline, PollFlags::IN),
        ];
        if let Some(listener) = self.guard.signal_listener() {
            sources.push(PollFd::from_borrowed_fd(listener, PollFlags::IN));
        }
        match poll(&mut sources, Some(&UNTIL_NEXT_LOOK)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [stdout, stderr, channel, end, lifeline, listener] =
            std::array::from_fn(|index| sources.get(index).is_some_and(is_ready));
        Ok(Wakeup {
            has_output: [stdout, stderr, channel],
            may_have_ended: end,
            is_interrupted: lifeline,
            wants_to_signal: listener,
        })
    }

    /// Reads the pipes that have output. Returns whether one has passed the limit on output.
    fn read_output(&mut self, wakeup: &Wakeup) -> bool {
        let limit = self.limits.output_mib * MIB;
        let pipes = self.process.pipes.all();
        for (pipe, has_output) in pipes.into_iter().zip(wakeup.has_output) {
            if has_output {
                pipe.drain(limit);
            }
            if pipe.has_passed(limit) {
                return true;
            }
        }
        false
    }

    /// Reads what every pipe still holds. Returns whether one has passed the limit on output.
    fn read_last_output(&mut self) -> bool {
        let limit = self.limits.output_mib * MIB;
        let mut has_flooded = false;
        for pipe in self.process.pipes.all() {
            pipe.drain(limit);
            has_flooded |= pipe.has_passed(limit);
        }
        has_flooded
    }

    /// Returns the socket that tells when the main process has ended: its server's, or else
    /// the one for the kernel's signals.
    fn end_notices(&self) -> &UnixStream {
        match &self.process.control {
            Some(control) => control,
            None => &self.child_signals.0,
        }
    }

    /// Reads a notice, and returns how the run stopped. `None` if it was some other child that
    /// ended.
    fn read_end(&mut self) -> Option<RunStop> {
        let mut notice = [0; NOTICE_BYTES];
        let length = self.end_notices().read(&mut notice).unwrap_or(0);
        if self.process.control.is_none() {
            let reaped = self.process.try_reap()?;
            return Some(RunStop::Exited(exit::of_child(&reaped)));
        }
        match exit::told_by_server(&notice[..length]) {
            Some(exit) => Some(RunStop::Exited(exit)),
            None => Some(RunStop::ServerLost),
        }
    }

    /// Measures the run, and returns the limit that it has passed, if any.
    fn look(&self, clock: &mut WallClock, elapsed: f64) -> Option<Ending> {
        let usage = os::usage(&self.group(), self.limits.memory_mib * MIB);
        let wall_seconds = clock.charge(elapsed, &usage, self.limits);
        limit_passed(
            self.limits,
            &usage,
            self.workspace.bytes_written(),
            wall_seconds,
        )
    }

    /// Kills what is left of the run, and returns how many strays there were. A server lives
    /// on only if its run exited by itself and left none.
    fn end_what_is_left(&mut self, stop: &RunStop) -> u64 {
        if matches!(stop, RunStop::Exited(_)) && !os::has_strays(&self.group().all_servers()) {
            return 0;
        }
        self.process.end();
        os::end_strays(self.idle_servers)
    }

    fn group(&self) -> RunGroup<'_> {
        let is_warm = self.process.control.is_some();
        RunGroup {
            id: self.process.pid,
            server: is_warm.then_some(self.process.pid),
            idle_servers: self.idle_servers,
        }
    }

    fn record(&mut self, ending: Ending, used: Used) -> RunRecord {
        let pipes = &mut self.process.pipes;
        RunRecord {
            ending,
            stdout: pipes.stdout.take_received(),
            stderr: pipes.stderr.take_received(),
            channel: pipes.channel.take_received(),
            used,
        }
    }
}

fn is_ready(source: &PollFd) -> bool {
    !source.revents().is_empty()
}
