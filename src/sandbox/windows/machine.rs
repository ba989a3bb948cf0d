//! What the grader asks of every system, answered for Windows.

use crate::model::{INTERRUPTED, Limits};
use crate::sandbox::{layer::Layer, shortage::Shortage};
use signal_hook::{consts::SIGINT, flag};
use std::{
    io,
    sync::atomic::{AtomicBool, Ordering},
};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED_EXIT_CODE: i32 = 130;

static IS_CATCHING: AtomicBool = AtomicBool::new(false);

/// From now on a first Ctrl-C ends all runs and lets the command clean up; a second exits at once.
pub fn catch_interrupts() -> io::Result<()> {
    if !IS_CATCHING.swap(true, Ordering::Relaxed) {
        flag::register_conditional_shutdown(SIGINT, INTERRUPTED_EXIT_CODE, INTERRUPTED.clone())?;
        flag::register(SIGINT, INTERRUPTED.clone())?;
    }
    Ok(())
}

pub fn essential_layers() -> Vec<Layer> {
    Layer::all_lacking_on("Windows")
}

/// Does nothing, since nothing else is hidden from a program here.
pub fn hide_memory() {}

/// Lists none: Windows has no `ulimit`.
pub fn shortages(_limits: &Limits) -> Vec<Shortage> {
    Vec::new()
}

/// Whether a program can count on the locale. Which names work depends on its C library, so none
/// is promised.
pub fn has_locale(_name: &str) -> bool {
    false
}

pub fn can_move_between_folders() -> bool {
    true
}
