//! Ctrl-C, and how the workers hear of it.
//!
//! The *lifeline* is one socket that every worker polls while it watches a run. The grader's signal
//! handlers write to its other end, and that end closes if the grader dies. Either way the lifeline
//! becomes readable, and each worker ends its run and cleans up.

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

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED_EXIT_CODE: i32 = 130;

static LIFELINE: OnceLock<UnixStream> = OnceLock::new();

/// Installs the signal handlers, and returns the lifeline. From now on a first signal ends all runs
/// and lets the command clean up; a second exits at once.
pub fn catch_interrupts() -> io::Result<&'static UnixStream> {
    if let Some(lifeline) = LIFELINE.get() {
        return Ok(lifeline);
    }
    survive_file_size_limit()?;
    let (lifeline, our_end) = UnixStream::pair()?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // Under `nohup`, a hang-up is meant to go unnoticed.
        if signal == SIGHUP && is_ignored(signal) {
            continue;
        }
        // Handlers run in this order, so the shutdown finds the flag set only on a second signal.
        flag::register_conditional_shutdown(signal, INTERRUPTED_EXIT_CODE, INTERRUPTED.clone())?;
        flag::register(signal, INTERRUPTED.clone())?;
        pipe::register(signal, our_end.try_clone()?)?;
    }
    Ok(LIFELINE.get_or_init(|| lifeline))
}

/// Makes a write of ours that passes an inherited `ulimit -f` fail with an error, and not kill us.
pub fn survive_file_size_limit() -> io::Result<()> {
    // The signal is caught and not ignored, because programs would inherit its being ignored.
    let never_read = Arc::new(AtomicBool::new(false));
    flag::register(SIGXFSZ, never_read)?;
    Ok(())
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeroes are a valid action, the default one.
    let mut current: libc::sigaction = unsafe { std::mem::zeroed() };
    // SAFETY: with no new action, the call only writes the current one to our struct.
    let result = unsafe { libc::sigaction(signal, std::ptr::null(), &mut current) };
    result == 0 && current.sa_sigaction == libc::SIG_IGN
}
