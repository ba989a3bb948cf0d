//! Ctrl-C. One socket, shared with every worker, becomes readable on a signal and when we die.

use crate::model::INTERRUPTED;
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ},
    flag,
    low_level::pipe,
};
use std::{
    io,
    os::unix::net::UnixStream,
    sync::{Arc, OnceLock, atomic::AtomicBool},
};

static LIFELINE: OnceLock<UnixStream> = OnceLock::new();

/// From now on a first signal ends all runs and lets the command clean up; a second exits at once.
pub fn catch_interrupts() -> io::Result<&'static UnixStream> {
    if let Some(lifeline) = LIFELINE.get() {
        return Ok(lifeline);
    }
    survive_file_size_limit()?;
    let (theirs, ours) = UnixStream::pair()?;
    for signal in [SIGINT, SIGTERM, SIGHUP]
        .into_iter()
        .filter(|&signal| signal != SIGHUP || !is_ignored(signal))
    {
        flag::register_conditional_shutdown(signal, 130, INTERRUPTED.clone())?;
        flag::register(signal, INTERRUPTED.clone())?;
        pipe::register(signal, ours.try_clone()?)?;
    }
    Ok(LIFELINE.get_or_init(|| theirs))
}

/// Under an inherited `ulimit -f`, a write of ours then fails with an error, and does not kill us.
pub fn survive_file_size_limit() -> io::Result<()> {
    flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false))).map(drop)
}

/// Under `nohup`, a hang-up is meant to go unnoticed.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: a null action only reads the current one, into a zeroed struct.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
