//! Runs a job on Windows, in a Job Object. There are limits, and no confinement.
//!
//! A worker here is only a folder: the grader's own thread starts each program and watches it.
//! One run goes through these files, in this order:
//!
//! 1. `worker`: puts the job's files in its workspace.
//! 2. `launch`: starts the program, on the files of `streams`, and inside a `job_object`.
//! 3. `watch`: measures the program, until it ends or passes a limit.
//! 4. `exit`: says what the exit code would have been on Linux.
//!
//! A pack is to give the same grades as on Linux. `stack`, `streams` and `helper` each undo one way
//! in which a program would behave differently here.

mod command_line;
mod exit;
pub mod files;
mod helper;
mod job_object;
mod launch;
mod machine;
pub mod shell;
mod stack;
mod streams;
mod watch;
mod worker;

pub use helper::serve_if_helper;
pub use machine::{
    can_move_between_folders, catch_interrupts, essential_layers, has_locale, hide_memory,
    shortages,
};
pub use worker::WorkerHandle;
