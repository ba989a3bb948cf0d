//! The command line: its arguments, its exit codes, and all printing.
//!
//! Each file of `commands/` reads one command's arguments, asks the other modules to do the work,
//! and prints what they give. The files beside this one are what the commands share.

mod cohorts;
mod commands;
mod console;
mod context;
mod exit;
#[cfg_attr(windows, path = "keys_windows.rs")]
mod keys;
mod marking;
mod options;
mod publish;
mod results;
mod review;
mod setup;
mod sitting;
mod start;

pub use start::main;
