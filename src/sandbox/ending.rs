//! The rules that name how a run ended: which limit it passed, or else how its main process exited.
//!
//! Each system's `watch` takes the measurements. Nothing here makes a system call.

use super::usage::{MIB, Usage};
use crate::model::{Ending, Limits};

/// However loaded the machine, a run is excused no more than this many times its wall limit.
const MAX_QUEUEING_FACTOR: f64 = 20.0;

/// What the watch saw of one run.
pub struct RunRecord {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub channel: Vec<u8>,
    /// Nothing, for a run that was stopped at a limit.
    pub used: Used,
}

/// What a run had used when it ended.
#[derive(Clone, Copy, Default)]
pub struct Used {
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
}

/// Returns the first limit that a run which is still going has passed, if any.
pub fn limit_passed(
    limits: &Limits,
    usage: &Usage,
    bytes_written: u64,
    wall_seconds: f64,
) -> Option<Ending> {
    let disk_bytes = bytes_written.saturating_add(usage.unnamed_bytes);
    if usage.tasks > limits.processes {
        Some(Ending::Processes)
    } else if usage.memory_bytes > limits.memory_mib * MIB {
        Some(Ending::Memory)
    } else if disk_bytes >= limits.disk_mib * MIB {
        Some(Ending::Disk)
    } else if usage.cpu_seconds > limits.cpu_seconds {
        Some(Ending::Cpu)
    } else if wall_seconds > limits.wall_seconds {
        Some(Ending::Wall)
    } else {
        None
    }
}

/// Wall time without the time spent queueing for a core, so that a busy machine changes no grade.
#[derive(Default)]
pub struct WallClock {
    /// When the watch last measured the run, in seconds since it started.
    pub last_look: f64,
    /// How long nothing in the run was ready to work.
    idle_seconds: f64,
}

impl WallClock {
    /// Takes note of a look, and returns the seconds that count: those spent idle or on a core.
    ///
    /// The state at each look stands for the time since the last, so threads that come and go
    /// between looks lose nothing.
    pub fn charge(&mut self, elapsed: f64, usage: &Usage, limits: &Limits) -> f64 {
        if !usage.is_busy {
            self.idle_seconds += elapsed - self.last_look;
        }
        self.last_look = elapsed;
        let least = elapsed - MAX_QUEUEING_FACTOR * limits.wall_seconds;
        (self.idle_seconds + usage.cpu_seconds).clamp(least, elapsed)
    }
}

/// How the main process of a run exited, and what it had used by then.
pub struct ProcessExit {
    /// How it ended, if it kept within the limits.
    pub status: Ending,
    pub used: Used,
}

impl ProcessExit {
    /// Names how the run ended. A run may pass a limit and exit between two looks, so the limits
    /// are checked once more. `strays` counts the processes that it left behind.
    pub fn ending(&self, limits: &Limits, strays: u64) -> Ending {
        if strays >= limits.processes {
            return Ending::Processes;
        }
        if self.used.peak_bytes > limits.memory_mib * MIB {
            return Ending::Memory;
        }
        if self.used.cpu_seconds > limits.cpu_seconds {
            return Ending::Cpu;
        }
        self.status
    }
}

#[cfg(test)]
mod tests {
    use super::{MAX_QUEUEING_FACTOR, Usage, WallClock};
    use crate::model::Limits;

    const LIMITS: Limits = Limits::TOOL;

    fn queueing() -> Usage {
        Usage {
            is_busy: true,
            ..Usage::default()
        }
    }

    #[test]
    fn sleeping_is_charged_and_queueing_is_not() {
        let mut clock = WallClock::default();
        assert_eq!(clock.charge(1.0, &Usage::default(), &LIMITS), 1.0);
        assert_eq!(clock.charge(3.0, &queueing(), &LIMITS), 1.0);
    }

    #[test]
    fn queueing_is_not_excused_for_ever() {
        let elapsed = (MAX_QUEUEING_FACTOR + 2.0) * LIMITS.wall_seconds;
        let charged = WallClock::default().charge(elapsed, &queueing(), &LIMITS);
        assert!(charged > LIMITS.wall_seconds);
    }
}
