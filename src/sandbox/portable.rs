//! The layer that any Unix has: limits, a session to kill, and `ps` to watch it. No confinement.

use super::{Layer, Usage, launch::Plan, wire::Setup, workspace::Workspace};
use std::{
    io,
    os::{
        fd::BorrowedFd,
        unix::{fs::PermissionsExt, process::CommandExt},
    },
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// Each look starts `ps`, so they are fewer than on Linux.
pub const LOOK_SECONDS: f64 = 0.1;
pub const RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
pub const CAN_LIMIT_DATA: bool = !cfg!(target_os = "macos");
/// macOS allows no process more, whatever its `ulimit`.
pub const MAX_STACK_MIB: u64 = if cfg!(target_os = "macos") {
    63
} else {
    1 << 20
};

pub struct Guard {
    pub layers: Vec<Layer>,
}

pub fn essentials() -> Vec<Layer> {
    ["landlock", "seccomp"]
        .map(|name| Layer::new(name, Err("this build is not for Linux".into())))
        .into()
}

pub fn hide_memory() {}

impl Guard {
    pub fn enter(_: &Setup) -> io::Result<Guard> {
        Ok(Guard {
            layers: essentials(),
        })
    }

    pub fn for_child(
        &mut self,
        _: &[PathBuf],
        _: &Workspace,
    ) -> io::Result<impl Fn() -> io::Result<()> + use<>> {
        Ok(|| Ok(rustix::process::setsid().map(drop)?))
    }

    /// The kernel's limit counts all of the user's processes, and there is no cheap way to know how many.
    pub fn process_backstop(&self, _: u64) -> Option<u64> {
        None
    }

    pub fn listener(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn answer(&self, _: i32, _: Option<i32>) {}

    pub fn is_kill_from_outside(&self) -> bool {
        false
    }
}

pub fn spawn(plan: &Plan) -> io::Result<i32> {
    let address = std::ptr::from_ref(plan) as usize;
    let mut command = Command::new("/");
    // SAFETY: the worker has one thread, and the forked child has its own copy of the plan.
    unsafe { command.pre_exec(move || Err((*(address as *const Plan)).exec())) };
    command.spawn().map(|child| child.id() as i32)
}

pub fn kill(target: i32) {
    // SAFETY: takes no pointers.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

pub fn chmod(path: &Path, mode: u32) {
    let _ = std::fs::set_permissions(path, PermissionsExt::from_mode(mode));
}

/// Orphans do not come back to us here, so the group is always killed.
pub fn has_strays(_: i32, _: &[i32]) -> bool {
    true
}

pub fn end_strays(_: &[i32]) -> u64 {
    0
}

pub fn usage(group: i32, _: &[i32], _: Option<i32>, _: u64) -> Usage {
    let listing = Command::new("/bin/ps")
        .args(["-A", "-o", "pgid=,rss=,time=,state="])
        .stdin(Stdio::null())
        .output();
    let listing = listing.map(|output| output.stdout).unwrap_or_default();
    let mut usage = Usage::default();
    for line in String::from_utf8_lossy(&listing).lines() {
        if let [owner, kib, time, state] = line.split_whitespace().collect::<Vec<_>>()[..]
            && owner.parse() == Ok(group)
        {
            usage.tasks += 1;
            usage.is_busy |= state.starts_with(['R', 'D', 'U']);
            usage.memory += kib.parse::<u64>().unwrap_or(0) << 10;
            usage.cpu_seconds += time.split(':').fold(0.0, |total, part| {
                total * 60.0 + part.parse().unwrap_or(0.0)
            });
        }
    }
    usage
}
