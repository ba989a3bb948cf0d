//! Runs one process within limits, by way of small worker processes. All `unsafe` code is here.
#![allow(unsafe_code)]

mod interrupt;
mod launch;
mod limits;
mod locale;
#[cfg_attr(full_sandbox, path = "linux/mod.rs")]
#[cfg_attr(not(full_sandbox), path = "portable.rs")]
mod os;
mod pool;
mod watch;
mod wire;
mod worker;
mod workspace;

pub use interrupt::catch_interrupts;
pub use limits::{Symptom, shortages};
pub use locale::has_locale;
pub use pool::Sandbox;
pub use worker::{WORKER_ARGUMENT, serve};

use crate::model::{Blob, Digest, Files, Limits};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// In a job's command and environment, these stand for the worker's folders.
pub const PROGRAM: &str = "{gabarito:program}";
pub const WORK: &str = "{gabarito:work}";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub launch: Launch,
    pub args: Vec<String>,
    /// Placed in the working directory.
    pub files: Files,
    pub stdin: Blob,
    /// Readable on descriptor 3. Descriptor 4 takes the replies.
    pub request: Blob,
    pub collect: Collect,
}

/// The part of a job that runs can share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub command: Vec<String>,
    pub env: Vec<(String, String)>,
    pub limits: Limits,
    pub stack_mib: u64,
    /// Beyond the system's own folders.
    pub readable: Vec<PathBuf>,
    /// A sanitiser reserves more address space than any limit allows.
    pub unbounded_address_space: bool,
    /// With this variable set, the command stays alive and forks once for each run, on descriptor 5.
    pub fork_server: Option<(String, String)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Collect {
    Named(Vec<String>),
    /// Everything under this folder, which is made before the run.
    Folder(String),
}

/// Read-only files that a run finds under [`PROGRAM`]. A worker is sent them only when they change.
#[derive(Debug)]
pub struct Bundle {
    id: u128,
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

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Mode {
    /// Use every layer that this machine has
    Auto,
    /// Refuse to grade without full confinement
    Require,
    /// Keep only the limits on time, memory and output
    Off,
}

/// One layer of confinement: a detail of it when it is in force, or else why it is not.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    pub name: String,
    pub state: Result<String, String>,
}

impl Layer {
    fn new(name: &str, state: Result<String, String>) -> Self {
        Layer {
            name: name.into(),
            state,
        }
    }
}

/// What the processes of a run use at one moment.
#[derive(Default)]
struct Usage {
    cpu_seconds: f64,
    memory: u64,
    tasks: u64,
    /// In files that are open but have no name.
    unnamed_bytes: u64,
    /// Whether any thread is running, or waiting only for a free core or the disk.
    is_busy: bool,
}
