//! What the sandbox is asked to run: a command, its limits, its input, and the files to bring back.

use crate::model::{Blob, Digest, Files, Limits};
use serde::{Deserialize, Serialize};
use std::{io, path::PathBuf};

/// In a job's command and environment, this stands for the folder that holds the [`Bundle`].
pub const PROGRAM: &str = "{gabarito:program}";
/// In a job's command and environment, this stands for the working directory.
pub const WORK: &str = "{gabarito:work}";

/// One run of one command.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub launch: Launch,
    /// The arguments to add to the command. A forked run reads them from its request instead.
    pub args: Vec<String>,
    /// The files to place in the working directory.
    pub files: Files,
    pub stdin: Blob,
    /// What an adapter reads on descriptor 3. It replies on descriptor 4, the channel.
    pub request: Blob,
    pub collect: Collect,
}

/// The part of a job that runs can share. Jobs with equal launches can use the same server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub command: Vec<String>,
    /// The whole environment, as names and values.
    pub env: Vec<(String, String)>,
    pub limits: Limits,
    pub stack_mib: u64,
    /// What the run may read beyond the system's own folders.
    pub readable: Vec<PathBuf>,
    /// Whether to lift the limit on data. A sanitiser reserves more than any limit allows.
    pub unbounded_address_space: bool,
    pub server: Option<Server>,
}

impl Launch {
    pub(super) fn cannot_start(&self, error: &io::Error) -> io::Error {
        let name = self.command[0].replace(PROGRAM, "the built program at .");
        io::Error::other(format!("cannot start {name}: {error}"))
    }
}

/// How a command stays alive from one run to the next.
///
/// Each byte that it reads on descriptor 5 asks for a run. When that run has ended, it writes three
/// numbers there: the wait status, the CPU seconds and the peak memory. Windows has no servers, and
/// starts the command afresh for each run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Server {
    /// Given this environment variable, the command forks once for each run. If it dies, the run is
    /// made afresh without the variable.
    Forking { variable: String, value: String },
    /// The command does each run in its own process, so it has to bound their time and memory
    /// itself. If it dies, the run counts as aborted.
    Resident {
        /// A worker keeps only the latest resident of each purpose.
        purpose: String,
        /// The one program whose runs it may do, if it runs any of a student's code.
        owner: Option<String>,
    },
}

/// Which files to bring back from the working directory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Collect {
    /// The files at these paths, where they exist.
    Named(Vec<String>),
    /// Everything under this folder, which is made before the run.
    Folder(String),
}

/// Read-only files that a run finds under [`PROGRAM`]. A worker is sent them only when they change.
#[derive(Debug)]
pub struct Bundle {
    /// A digest of the files.
    pub(super) id: u128,
    pub files: Files,
}

impl Bundle {
    pub fn new(files: Files) -> Self {
        Bundle {
            id: Digest::default().files(&files).short(),
            files,
        }
    }
}
