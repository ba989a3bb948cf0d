//! The worker's descendants: what a run's processes use together, and the end of any that it
//! leaves.
//!
//! Orphans become the worker's children, so a walk down from the worker misses none. A *stray* is a
//! child that is still there when the run is over, and is not a server.

use super::{procfs, refusal::refused, system::kill};
use crate::sandbox::{unix::group::RunGroup, usage::Usage};
use rustix::process::{getpid, set_child_subreaper};
use std::{
    collections::HashMap,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

/// The most processes that one look measures, since a fork bomb could keep it going for ever.
const MAX_MEASURED_PROCESSES: usize = 2048;

static IS_SUBREAPER: AtomicBool = AtomicBool::new(false);

/// Makes orphans the worker's children, so that no process of a run can slip away.
pub fn become_subreaper() -> Result<(), String> {
    set_child_subreaper(Some(getpid())).map_err(refused("prctl(PR_SET_CHILD_SUBREAPER)"))?;
    IS_SUBREAPER.store(true, Relaxed);
    Ok(())
}

/// Measures what the run's processes use together. Memory that seems to be over `memory_limit` is
/// measured again, in a slower way that counts shared pages once.
pub fn usage(group: &RunGroup, memory_limit: u64) -> Usage {
    let mut usage = Usage::default();
    let mut members = Vec::new();
    // Sizes are kept by inode, since a file may be open many times.
    let mut unnamed_sizes = HashMap::new();
    let mut pending = own_children_except(group.idle_servers);
    while members.len() < MAX_MEASURED_PROCESSES
        && let Some(pid) = pending.pop()
    {
        let Some(stat) = procfs::stat(pid) else {
            continue;
        };
        let threads = procfs::threads(pid);
        if !usage.is_busy {
            usage.is_busy = threads.iter().any(|&thread| procfs::is_busy(pid, thread));
        }
        pending.extend(procfs::children(pid, &threads));
        if Some(pid) == group.server {
            continue;
        }
        members.push(pid);
        usage.cpu_seconds += stat.cpu_seconds();
        usage.tasks += stat.threads;
        usage.memory_bytes += stat.resident_bytes();
        for file in procfs::unnamed_files(pid) {
            unnamed_sizes.insert(file.inode, file.bytes);
        }
    }
    usage.unnamed_bytes = unnamed_sizes.values().sum();
    if usage.memory_bytes > memory_limit && members.len() > 1 {
        // Forked processes share most of their pages, which the sum above counts once for each.
        usage.memory_bytes = members.into_iter().map(procfs::proportional_bytes).sum();
    }
    usage
}

/// Whether the run may have left a process. Where orphans do not come back to us, it always may.
pub fn has_strays(servers: &[i32]) -> bool {
    !IS_SUBREAPER.load(Relaxed) || !own_children_except(servers).is_empty()
}

/// Kills and reaps every descendant but the servers, and counts them.
pub fn end_strays(servers: &[i32]) -> u64 {
    let mut count = 0;
    // The children of those killed in one round are ours in the next.
    loop {
        let strays = own_children_except(servers);
        if strays.is_empty() {
            return count;
        }
        count += strays.len() as u64;
        for &pid in &strays {
            kill(pid);
        }
        for &pid in &strays {
            // SAFETY: a null status pointer is allowed.
            unsafe { libc::waitpid(pid, std::ptr::null_mut(), 0) };
        }
    }
}

fn own_children_except(servers: &[i32]) -> Vec<i32> {
    let worker = std::process::id() as i32;
    // The worker's only thread has the id of its process.
    let mut children = procfs::children(worker, &[worker]);
    children.retain(|child| !servers.contains(child));
    children
}
