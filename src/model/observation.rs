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
    /// The output files that the case asks for, where the run left them as regular files.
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
    /// The program ended by itself, with this exit code.
    Exited(i32),
    /// This signal ended the program.
    Signalled(i32),
    /// The program was stopped at the limit `cpu_seconds`.
    Cpu,
    /// The program was stopped at the limit `wall_seconds`.
    Wall,
    /// The program was stopped at the limit `memory_mib`.
    Memory,
    /// The program was stopped at the limit `output_mib`.
    Output,
    /// The program was stopped at the limit `disk_mib`.
    Disk,
    /// The program was stopped at the limit `processes`.
    Processes,
}

/// Words the ending of a compiler, generator or judge, for the pack's author.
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
