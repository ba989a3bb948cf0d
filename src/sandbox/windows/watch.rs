//! Follows one run until its main process exits or a limit is passed, then ends all that it
//! started.

use super::{
    exit::status_of,
    job_object::{check, memory_of},
    launch::Process,
    streams::printed,
};
use crate::model::{Ending, Limits, interrupted};
use crate::sandbox::{
    ending::{ProcessExit, RunRecord, Used, WallClock, limit_passed},
    usage::MIB,
    workspace::Workspace,
};
use std::{io, os::windows::io::AsRawHandle, time::Instant};
use windows_sys::Win32::{
    Foundation::WAIT_TIMEOUT,
    System::Threading::{GetExitCodeProcess, WaitForSingleObject},
};

/// Longer than the 16 ms in which Windows counts CPU time, so that a busy program always shows.
const LOOK_MILLISECONDS: u32 = 40;

pub fn watch(process: &Process, limits: &Limits, workspace: &Workspace) -> io::Result<RunRecord> {
    let passed = follow(process, limits, workspace);
    let last_usage = process.job_object.usage();
    process.job_object.end();

    let mut used = Used::default();
    let mut ending = match passed? {
        Some(limit) => limit,
        None => {
            used.cpu_seconds = last_usage.cpu_seconds;
            used.peak_bytes = memory_of(&process.handle).PeakWorkingSetSize as u64;
            let status = status_of(exit_code(process)?)?;
            ProcessExit { status, used }.ending(limits, last_usage.tasks)
        }
    };
    let limit = limits.output_mib * MIB;
    let stdout = printed(&process.streams.stdout, limit)?;
    let stderr = printed(&process.streams.stderr, limit)?;
    let channel = printed(&process.streams.channel, limit)?;
    if stdout.len().max(stderr.len()).max(channel.len()) as u64 > limit {
        ending = Ending::Output;
    }
    Ok(RunRecord {
        ending,
        stdout,
        stderr,
        channel,
        used,
    })
}

/// Returns the limit that the run passed, or `None` once its main process has exited.
fn follow(process: &Process, limits: &Limits, workspace: &Workspace) -> io::Result<Option<Ending>> {
    let started = Instant::now();
    let mut clock = WallClock::default();
    let mut earlier_cpu_seconds = 0.0;
    while is_running_after_a_wait(process) {
        if interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if process.streams.has_flooded(limits.output_mib * MIB) {
            return Ok(Some(Ending::Output));
        }
        let mut usage = process.job_object.usage();
        // Windows does not tell who is queueing for a core, only who has had one.
        usage.is_busy = usage.cpu_seconds > earlier_cpu_seconds;
        earlier_cpu_seconds = usage.cpu_seconds;
        let wall_seconds = clock.charge(started.elapsed().as_secs_f64(), &usage, limits);
        let passed = limit_passed(limits, &usage, workspace.bytes_written(), wall_seconds);
        if passed.is_some() {
            return Ok(passed);
        }
    }
    Ok(None)
}

fn is_running_after_a_wait(process: &Process) -> bool {
    // SAFETY: the handle is open.
    let waited = unsafe { WaitForSingleObject(process.handle.as_raw_handle(), LOOK_MILLISECONDS) };
    waited == WAIT_TIMEOUT
}

fn exit_code(process: &Process) -> io::Result<u32> {
    let mut code = 0;
    // SAFETY: the handle is open, and the pointer is to a local.
    check(unsafe { GetExitCodeProcess(process.handle.as_raw_handle(), &mut code) })?;
    Ok(code)
}
