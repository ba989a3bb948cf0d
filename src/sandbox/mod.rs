//! Runs one process within limits, by way of small worker processes. All `unsafe` code is here.
//!
//! One run goes through these files, in this order:
//!
//! 1. `pool`: [`Sandbox::run`] takes a [`Job`] and picks the calling thread's worker.
//! 2. `handle`: starts that worker if need be, and sends it the job in the messages of `wire`.
//! 3. `worker`: now in the other process, puts the job's files in its `workspace`.
//! 4. `launch`: starts the program, or asks one of the `servers` to fork it. What the child does to
//!    itself before it becomes the program is in `exec`.
//! 5. `watch`: reads the program's output, until the program ends or passes a limit.
//! 6. `observe`: gathers what the run left into an observation, which goes back as the reply.
//!
//! What differs between systems is behind the name `os`. That is the folder `linux`, which confines
//! programs, or else `portable.rs`, which has the same names and only limits them.
#![allow(unsafe_code)]

mod collect;
mod ending;
mod exec;
mod folders;
mod handle;
mod interrupt;
mod job;
mod launch;
mod layer;
mod limits;
mod locale;
mod observe;
#[cfg_attr(full_sandbox, path = "linux/mod.rs")]
#[cfg_attr(not(full_sandbox), path = "portable.rs")]
mod os;
mod paths;
mod pipes;
mod pool;
mod servers;
mod usage;
mod watch;
mod wire;
mod worker;
mod workspace;

pub use interrupt::catch_interrupts;
pub use job::{Bundle, Collect, ForkServer, Job, Launch, PROGRAM, WORK};
pub use layer::Mode;
pub use limits::{Symptom, shortages};
pub use locale::has_locale;
pub use pool::Sandbox;
pub use worker::{WORKER_ARGUMENT, serve};
