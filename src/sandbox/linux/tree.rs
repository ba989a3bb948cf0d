//! The worker's descendants, as `/proc` shows them. Orphans come back to the worker, so none is missed.

use crate::sandbox::Usage;
use std::{fs, os::unix::fs::MetadataExt};

fn read(pid: i32, name: &str) -> Option<String> {
    fs::read(format!("/proc/{pid}/{name}"))
        .ok()
        .map(|data| String::from_utf8_lossy(&data).into_owned())
}

/// The numbers of `stat`, indexed as proc(5) counts its fields.
fn stat(pid: i32) -> Option<Vec<u64>> {
    let text = read(pid, "stat")?;
    let fields = text
        .rsplit_once(") ")?
        .1
        .split(' ')
        .map(|field| field.parse().unwrap_or(0));
    Some([0; 3].into_iter().chain(fields).collect()).filter(|fields: &Vec<u64>| fields.len() > 24)
}

fn numbered(folder: &str) -> impl Iterator<Item = i32> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

fn children(pid: i32, threads: impl IntoIterator<Item = i32>) -> Vec<i32> {
    let lists: Vec<String> = threads
        .into_iter()
        .filter_map(|id| read(pid, &format!("task/{id}/children")))
        .collect();
    if lists.is_empty() {
        // Some kernels are built without those lists.
        return numbered("/proc")
            .filter(|&other| stat(other).is_some_and(|fields| fields[4] == pid as u64))
            .collect();
    }
    lists
        .iter()
        .flat_map(|list| list.split_whitespace())
        .filter_map(|child| child.parse().ok())
        .collect()
}

fn own_children(except: &[i32]) -> Vec<i32> {
    let own = std::process::id() as i32;
    children(own, [own])
        .into_iter()
        .filter(|child| !except.contains(child))
        .collect()
}

pub fn has_strays(_: i32, servers: &[i32]) -> bool {
    !own_children(servers).is_empty()
}

/// Kills and reaps every descendant but the servers, and counts them.
pub fn end_strays(servers: &[i32]) -> u64 {
    let mut count = 0;
    loop {
        let strays = own_children(servers);
        if strays.is_empty() {
            return count;
        }
        count += strays.len() as u64;
        strays.iter().for_each(|&pid| super::kill(pid));
        // SAFETY: a null status pointer is allowed.
        strays
            .iter()
            .for_each(|&pid| _ = unsafe { libc::waitpid(pid, std::ptr::null_mut(), 0) });
    }
}

pub fn usage(_: i32, idle: &[i32], server: Option<i32>, memory_limit: u64) -> Usage {
    let (mut usage, mut pending, mut members) = (Usage::default(), own_children(idle), Vec::new());
    let mut unnamed = std::collections::HashMap::new();
    while let Some(pid) = pending.pop().filter(|_| members.len() < 2048) {
        let Some(fields) = stat(pid) else { continue };
        let threads: Vec<i32> = numbered(&format!("/proc/{pid}/task")).collect();
        usage.is_busy = usage.is_busy || threads.iter().any(|&thread| is_busy(pid, thread));
        pending.extend(children(pid, threads));
        if Some(pid) == server {
            continue;
        }
        members.push(pid);
        usage.cpu_seconds += fields[14..18].iter().sum::<u64>() as f64
            / rustix::param::clock_ticks_per_second() as f64;
        usage.tasks += fields[20];
        usage.memory += fields[24] * rustix::param::page_size() as u64;
        let open = numbered(&format!("/proc/{pid}/fd"))
            .filter_map(|fd| fs::metadata(format!("/proc/{pid}/fd/{fd}")).ok());
        unnamed.extend(
            open.filter(|file| file.is_file() && file.nlink() == 0)
                .map(|file| (file.ino(), file.len())),
        );
    }
    usage.unnamed_bytes = unnamed.values().sum();
    if usage.memory > memory_limit && members.len() > 1 {
        // Forked processes share most of their pages, which the sum above counts once for each.
        usage.memory = members.iter().map(|&pid| proportional_memory(pid)).sum();
    }
    usage
}

fn is_busy(pid: i32, thread: i32) -> bool {
    let stat = read(pid, &format!("task/{thread}/stat")).unwrap_or_default();
    stat.rsplit_once(") ")
        .is_some_and(|(_, fields)| fields.starts_with(['R', 'D']))
}

fn proportional_memory(pid: i32) -> u64 {
    let kib = |text: String| {
        text.lines().find_map(|line| {
            line.strip_prefix("Pss:")?
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        })
    };
    let resident = || Some(stat(pid)?[24] * rustix::param::page_size() as u64 / 1024);
    read(pid, "smaps_rollup")
        .and_then(kib)
        .or_else(resident)
        .unwrap_or(0)
        << 10
}

pub fn machine_tasks() -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split([' ', '/'])
        .nth(4)?
        .parse()
        .ok()
        .filter(|&tasks| tasks > 0)
}
