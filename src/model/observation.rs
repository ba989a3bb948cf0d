//! What one run of one program did. Whether it was right is for `compare` to say.

use super::blob::{Blob, Files};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Observation {
    pub ending: Ending,
    pub stdout: Blob,
    pub stderr: Blob,
    /// The replies of the call adapter, one a line.
    pub channel: Blob,
    /// The files asked for that exist as regular files.
    pub files: Files,
    pub cpu_seconds: f64,
    pub peak_mib: u64,
}

impl Observation {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// It ended by itself, with this exit code.
    Exited(i32),
    /// This signal ended it.
    Signalled(i32),
    /// It was stopped at `cpu_seconds`.
    Cpu,
    /// It was stopped at `wall_seconds`.
    Wall,
    /// It was stopped at `memory_mib`.
    Memory,
    /// It was stopped at `output_mib`.
    Output,
    /// It was stopped at `disk_mib`.
    Disk,
    /// It was stopped at `processes`.
    Processes,
}

/// For an author, about a compiler, generator or judge.
impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let limit = match self {
            Ending::Exited(code) => return write!(out, "It exited with {code}."),
            Ending::Signalled(signal) => return write!(out, "It was ended by signal {signal}."),
            Ending::Cpu => "cpu",
            Ending::Wall => "wall",
            Ending::Memory => "memory",
            Ending::Output => "output",
            Ending::Disk => "disk",
            Ending::Processes => "processes",
        };
        write!(out, "It passed its limit on {limit}.")
    }
}
