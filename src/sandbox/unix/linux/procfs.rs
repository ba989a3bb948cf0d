//! Reads what `/proc` says of a process. It may end at any moment, so a missing file is no error.

use rustix::param::{clock_ticks_per_second, page_size};
use std::{fs, ops::RangeInclusive, os::unix::fs::MetadataExt};

const KIB: u64 = 1024;

// The fields of `stat`, by their numbers in proc(5).
const STATE_FIELD: usize = 3;
const PARENT_FIELD: usize = 4;
/// User and system time, of the process and then of the children that it has waited for.
const CPU_FIELDS: RangeInclusive<usize> = 14..=17;
const THREADS_FIELD: usize = 20;
const RESIDENT_FIELD: usize = 24;

/// What we use of `/proc/PID/stat`.
pub struct ProcessStat {
    parent: u64,
    cpu_ticks: u64,
    pub threads: u64,
    resident_pages: u64,
}

impl ProcessStat {
    fn parse(text: &str) -> Option<Self> {
        // Zeroes in place of the fields that are skipped give each of the others its number.
        let mut fields: Vec<u64> = vec![0; STATE_FIELD];
        for field in from_the_state_on(text)?.split(' ') {
            fields.push(field.parse().unwrap_or(0));
        }
        if fields.len() <= RESIDENT_FIELD {
            return None;
        }
        Some(ProcessStat {
            parent: fields[PARENT_FIELD],
            cpu_ticks: fields[CPU_FIELDS].iter().sum(),
            threads: fields[THREADS_FIELD],
            resident_pages: fields[RESIDENT_FIELD],
        })
    }

    pub fn cpu_seconds(&self) -> f64 {
        self.cpu_ticks as f64 / clock_ticks_per_second() as f64
    }

    pub fn resident_bytes(&self) -> u64 {
        self.resident_pages * page_size() as u64
    }
}

/// Skips the pid and the name in a `stat` line. The name is in brackets, and may hold anything.
fn from_the_state_on(stat: &str) -> Option<&str> {
    let (_, fields) = stat.rsplit_once(") ")?;
    Some(fields)
}

pub fn stat(pid: i32) -> Option<ProcessStat> {
    ProcessStat::parse(&read(pid, "stat")?)
}

pub fn threads(pid: i32) -> Vec<i32> {
    numbers_in(&format!("/proc/{pid}/task")).collect()
}

/// Whether a thread is running, or waiting only for a free core or the disk.
pub fn is_busy(pid: i32, thread: i32) -> bool {
    let stat = read(pid, &format!("task/{thread}/stat")).unwrap_or_default();
    from_the_state_on(&stat).is_some_and(|state| state.starts_with(['R', 'D']))
}

/// Lists the children of a process. It takes the `threads`, since the kernel lists each child under
/// the thread that started it.
pub fn children(pid: i32, threads: &[i32]) -> Vec<i32> {
    let mut lists = Vec::new();
    for thread in threads {
        if let Some(list) = read(pid, &format!("task/{thread}/children")) {
            lists.push(list);
        }
    }
    // Some kernels are built without those lists.
    if lists.is_empty() {
        return children_among_all_processes(pid);
    }
    let words = lists.iter().flat_map(|list| list.split_whitespace());
    words.filter_map(|child| child.parse().ok()).collect()
}

fn children_among_all_processes(parent: i32) -> Vec<i32> {
    let mut children = Vec::new();
    for pid in numbers_in("/proc") {
        if stat(pid).is_some_and(|stat| stat.parent == parent as u64) {
            children.push(pid);
        }
    }
    children
}

/// A file that is open but in no folder. It takes room on the disk all the same.
pub struct UnnamedFile {
    pub inode: u64,
    pub bytes: u64,
}

pub fn unnamed_files(pid: i32) -> Vec<UnnamedFile> {
    let mut files = Vec::new();
    for descriptor in numbers_in(&format!("/proc/{pid}/fd")) {
        if let Ok(file) = fs::metadata(format!("/proc/{pid}/fd/{descriptor}"))
            && file.is_file()
            && file.nlink() == 0
        {
            files.push(UnnamedFile {
                inode: file.ino(),
                bytes: file.len(),
            });
        }
    }
    files
}

/// Measures the memory of a process, with each shared page divided among its users. This is slow.
pub fn proportional_bytes(pid: i32) -> u64 {
    if let Some(kib) = proportional_kib(pid) {
        return kib * KIB;
    }
    stat(pid).map_or(0, |stat| stat.resident_bytes())
}

fn proportional_kib(pid: i32) -> Option<u64> {
    let totals = read(pid, "smaps_rollup")?;
    let amount = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    amount.split_whitespace().next()?.parse().ok()
}

/// Counts the processes and threads of the whole machine.
pub fn machine_tasks() -> Option<u64> {
    // In `0.20 0.18 0.12 1/80 11206`, it is 80.
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    let (_, after_slash) = load.split_once('/')?;
    let tasks = after_slash.split(' ').next()?.parse().ok()?;
    (tasks > 0).then_some(tasks)
}

fn read(pid: i32, name: &str) -> Option<String> {
    let data = fs::read(format!("/proc/{pid}/{name}")).ok()?;
    Some(String::from_utf8_lossy(&data).into_owned())
}

/// Lists the names in a folder that are numbers.
fn numbers_in(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::ProcessStat;

    #[test]
    fn a_name_that_looks_like_fields_does_not_shift_them() {
        let text = "70 (a) R 1 (b) S 69 70 70 0 -1 0 0 0 0 0 1 2 3 4 20 0 5 0 100 9000 250 0";
        let stat = ProcessStat::parse(text).unwrap();
        assert_eq!(stat.parent, 69);
        assert_eq!(stat.cpu_ticks, 10);
        assert_eq!(stat.threads, 5);
        assert_eq!(stat.resident_pages, 250);
    }
}
