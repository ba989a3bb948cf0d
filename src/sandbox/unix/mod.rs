//! Runs a job on Linux or macOS, by way of a small worker process.
//!
//! The grader never starts a program itself. It is large and has many threads, which makes `fork`
//! slow and inflates the child's peak memory. One run goes through these files, in this order:
//!
//! 1. `handle`: starts the worker if need be, and sends it the job in the messages of `wire`.
//! 2. `worker`: now in the other process, puts the job's files in its workspace.
//! 3. `launch`: starts the program, or asks one of the `servers` to fork it. What the child does to
//!    itself before it becomes the program is in `exec`.
//! 4. `watch`: reads the program's output, until the program ends or passes a limit.
//!
//! What differs between kernels is behind the name `os`. That is the folder `linux`, which confines
//! programs, or else `portable.rs`, which has the same names and only limits them.

mod exec;
mod exit;
pub mod files;
mod group;
mod handle;
mod interrupt;
mod launch;
mod limits;
mod locale;
#[cfg_attr(full_sandbox, path = "linux/mod.rs")]
#[cfg_attr(not(full_sandbox), path = "portable.rs")]
mod os;
mod pipes;
mod servers;
pub mod shell;
mod watch;
mod wire;
mod worker;

pub use handle::WorkerHandle;
pub use interrupt::catch_interrupts;
pub use limits::shortages;
pub use locale::has_locale;
pub use os::{can_move_between_folders, essential_layers, hide_memory};
pub use worker::serve_if_helper;
