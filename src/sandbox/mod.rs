//! Runs one process within limits. All `unsafe` code is here.
//!
//! One run goes through these parts, in this order:
//!
//! 1. `pool`: [`Sandbox::run`] takes a [`Job`] and picks the calling thread's worker.
//! 2. `workspace`: holds the job's files.
//! 3. `system`: starts the program and watches it. That name is the folder `unix` or `windows`.
//! 4. `ending`: names the limit that the run passed, if any.
//! 5. `observe`: gathers what the run left into an observation.
#![allow(unsafe_code)]

mod collect;
mod ending;
mod folders;
mod job;
mod layer;
mod observe;
mod paths;
mod pool;
mod shortage;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;
mod workspace;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub use job::{Bundle, Collect, Job, Launch, PROGRAM, Server, WORK};
pub use layer::Mode;
pub use paths::temporary_folder;
pub use pool::Sandbox;
pub use shortage::Symptom;
pub use system::{
    can_move_between_folders, catch_interrupts,
    files::{CHANNEL_PATH, REQUEST_PATH},
    has_locale, serve_if_helper,
    shell::{found_on_the_path, one_after_another, system_folders, system_variables},
    shortages,
};
