//! One run of one program: what it may use, and what it did. Whether it was right is decided elsewhere.

use super::{Blob, Files};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub memory_mib: u64,
    pub output_mib: u64,
    pub disk_mib: u64,
    /// Threads count too.
    pub processes: u64,
}

impl Limits {
    pub const DEFAULT: Limits = Limits {
        cpu_seconds: 2.0,
        wall_seconds: 10.0,
        memory_mib: 256,
        output_mib: 1,
        disk_mib: 32,
        processes: 96,
    };

    /// For compilers, generators and judges.
    pub const TOOL: Limits = Limits {
        cpu_seconds: 60.0,
        wall_seconds: 120.0,
        memory_mib: 2048,
        output_mib: 64,
        disk_mib: 256,
        processes: 256,
    };

    /// The stack may use nearly all of the memory. The rest is left so that endless recursion still
    /// ends as a stack overflow, which says more than running out of memory.
    pub fn stack_mib(&self) -> u64 {
        (self.memory_mib - self.memory_mib / 8).max(8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Cpu,
    Wall,
    Memory,
    Output,
    Disk,
    Processes,
}

/// For an author, about a compiler, generator or judge.
impl std::fmt::Display for Ending {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Ending::Exited(code) => write!(out, "It exited with {code}."),
            Ending::Signalled(signal) => write!(out, "It was ended by signal {signal}."),
            limit => write!(
                out,
                "It passed its limit on {}.",
                format!("{limit:?}").to_lowercase()
            ),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Observation {
    pub ending: Ending,
    pub stdout: Blob,
    pub stderr: Blob,
    /// What the call adapter reported.
    pub channel: Blob,
    /// The files asked for that exist as regular files.
    pub files: Files,
    pub cpu_seconds: f64,
    pub peak_mib: u64,
}
