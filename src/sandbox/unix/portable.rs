//! What any Unix has: the kernel's limits, a session to kill, and `ps` to watch it. No confinement.
//!
//! It has the same names as the folder `linux`, where each is explained. Many do nothing here.

use super::{group::RunGroup, wire::Setup};
use crate::sandbox::{layer::Layer, paths::WorkerPaths, usage::Usage};
use std::{
    io,
    os::{
        fd::BorrowedFd,
        unix::{fs::PermissionsExt, process::CommandExt},
    },
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

const IS_MACOS: bool = cfg!(target_os = "macos");
const KIB: u64 = 1024;

/// Each look starts `ps`, so they are fewer than on Linux.
pub const LOOK_SECONDS: f64 = 0.1;
pub const RSS_UNIT: u64 = if IS_MACOS { 1 } else { KIB };
pub const CAN_LIMIT_DATA: bool = !IS_MACOS;
/// macOS allows no process more, whatever its `ulimit`.
pub const MAX_STACK_MIB: u64 = if IS_MACOS { 63 } else { 1 << 20 };

pub fn essential_layers() -> Vec<Layer> {
    Layer::all_lacking_on(if IS_MACOS { "macOS" } else { "this build" })
}

pub fn can_move_between_folders() -> bool {
    true
}

pub fn hide_memory() {}

pub struct Guard {
    pub layers: Vec<Layer>,
}

impl Guard {
    pub fn enter(_setup: &Setup) -> io::Result<Guard> {
        Ok(Guard {
            layers: essential_layers(),
        })
    }

    pub fn confinement(
        &mut self,
        _readable: &[PathBuf],
        _paths: &WorkerPaths,
    ) -> io::Result<Confinement> {
        Ok(Confinement)
    }

    /// Sets no limit: the kernel's counts all of the user's processes, and there is no cheap way to
    /// know how many those are.
    pub fn process_backstop(&self, _limit: u64) -> Option<u64> {
        None
    }

    pub fn signal_listener(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn answer_signal(&self, _group: &RunGroup) {}

    pub fn is_kill_from_outside(&self) -> bool {
        false
    }
}

/// A child only takes a session of its own, so that all that it starts can be killed together.
pub struct Confinement;

impl Confinement {
    pub fn apply(&self) -> io::Result<()> {
        rustix::process::setsid()?;
        Ok(())
    }
}

/// Starts a child that calls `exec`. `Command` does the fork and brings back any error, but never
/// gets as far as its own exec.
pub fn spawn(exec: &dyn Fn() -> io::Error) -> io::Result<i32> {
    // `pre_exec` takes nothing borrowed, so the function goes as its address.
    let address = &raw const exec as usize;
    let mut command = Command::new("/");
    // SAFETY: the worker has one thread, and in the forked child the address is of its own copy.
    unsafe {
        command.pre_exec(move || {
            let exec = *(address as *const &dyn Fn() -> io::Error);
            Err(exec())
        })
    };
    Ok(command.spawn()?.id() as i32)
}

pub fn kill(target: i32) {
    // SAFETY: takes no pointers.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

pub fn chmod(path: &Path, permissions: u32) {
    let _ = std::fs::set_permissions(path, PermissionsExt::from_mode(permissions));
}

/// Always says yes, so that the group is always killed: orphans do not come back to us here.
pub fn has_strays(_servers: &[i32]) -> bool {
    true
}

pub fn end_strays(_servers: &[i32]) -> u64 {
    0
}

pub fn usage(group: &RunGroup, _memory_limit: u64) -> Usage {
    let mut usage = Usage::default();
    for line in list_processes().lines() {
        let columns: Vec<&str> = line.split_whitespace().collect();
        let [group_id, resident_kib, cpu_time, state] = columns[..] else {
            continue;
        };
        if group_id.parse() != Ok(group.id) {
            continue;
        }
        usage.tasks += 1;
        // Running, or waiting for the disk, as Linux and as macOS write it.
        usage.is_busy |= state.starts_with(['R', 'D', 'U']);
        usage.memory_bytes += resident_kib.parse().unwrap_or(0) * KIB;
        usage.cpu_seconds += seconds(cpu_time);
    }
    usage
}

fn list_processes() -> String {
    let listing = Command::new("/bin/ps")
        .args(["-A", "-o", "pgid=,rss=,time=,state="])
        .stdin(Stdio::null())
        .output();
    match listing {
        Ok(output) => String::from_utf8_lossy(&output.stdout).into_owned(),
        Err(_) => String::new(),
    }
}

/// Reads a time such as `01:02:03` or `2:03.45`.
fn seconds(time: &str) -> f64 {
    let mut total = 0.0;
    for part in time.split(':') {
        total = total * 60.0 + part.parse().unwrap_or(0.0);
    }
    total
}
