//! The last step of a run: adds the files that it wrote to what the watch saw, and clears up.
//!
//! The observation that comes of it is the worker's reply to the grader.

use super::{collect::collect, ending::RunRecord, job::Job, usage::MIB, workspace::Workspace};
use crate::model::{Ending, Files, Observation};
use regex::bytes::Regex;
use std::{io, path::Path};

/// How much of a flood of output is kept: only enough to show what it was.
const FLOOD_SAMPLE_BYTES: usize = 4096;

const MAX_STDERR_SEARCHED_BYTES: usize = 64 * MIB as usize;
/// How much of a long stderr is kept. A compiler's first error is at its start, and the cause of a
/// crash is at its end.
const STDERR_START_BYTES: usize = 4000;
const STDERR_END_BYTES: usize = 8000;

/// Turns a run's record into its observation, and empties the workspace. The ending becomes a
/// limit's if the files that the run wrote are too large.
pub fn observe(mut record: RunRecord, job: &Job, workspace: &Workspace) -> io::Result<Observation> {
    let limits = &job.launch.limits;
    let mut files = Files::new();
    if matches!(record.ending, Ending::Exited(_) | Ending::Signalled(_)) {
        if workspace.bytes_written() >= limits.disk_mib * MIB {
            record.ending = Ending::Disk;
        } else {
            match collect(&job.collect, &workspace.paths, limits.output_mib * MIB)? {
                Some(found) => files = found,
                None => record.ending = Ending::Output,
            }
        }
    }
    // On a full disk a right program fails too, and that is the machine's fault.
    let has_failed = !matches!(record.ending, Ending::Exited(0) | Ending::Disk);
    if has_failed && workspace.is_disk_full() {
        return Err(io::ErrorKind::StorageFull.into());
    }
    workspace.clear()?;

    if record.ending == Ending::Output {
        record.stdout.truncate(FLOOD_SAMPLE_BYTES);
    }
    let stderr = without_worker_paths(record.stderr, &workspace.paths.root);
    Ok(Observation {
        ending: record.ending,
        stdout: record.stdout.into(),
        stderr: start_and_end(stderr).into(),
        channel: record.channel.into(),
        files,
        cpu_seconds: record.used.cpu_seconds,
        peak_mib: record.used.peak_bytes / MIB,
    })
}

/// Takes the worker's folder out of the paths in stderr. It has a random name, which would make
/// each report differ from the last.
fn without_worker_paths(mut stderr: Vec<u8>, root: &Path) -> Vec<u8> {
    // Most runs have no stderr, and are spared the building of a pattern.
    if stderr.is_empty() {
        return stderr;
    }
    stderr.truncate(MAX_STDERR_SEARCHED_BYTES);
    let root = regex::escape(&root.to_string_lossy());
    match Regex::new(&format!(r"{root}[/\\](work|program)[/\\]?")) {
        Ok(paths) => paths.replace_all(&stderr, b"").into_owned(),
        Err(_) => stderr,
    }
}

fn start_and_end(mut stderr: Vec<u8>) -> Vec<u8> {
    if stderr.len() > STDERR_START_BYTES + STDERR_END_BYTES {
        let middle = STDERR_START_BYTES..stderr.len() - STDERR_END_BYTES;
        stderr.splice(middle, "\n…\n".bytes());
    }
    stderr
}

#[cfg(test)]
mod tests {
    use super::{STDERR_END_BYTES, STDERR_START_BYTES, start_and_end, without_worker_paths};
    use std::path::Path;

    #[test]
    fn a_traceback_names_files_as_the_student_does() {
        let stderr = b"File \"/tmp/w.1/work/main.py\", line 3".to_vec();
        let shown = without_worker_paths(stderr, Path::new("/tmp/w.1"));
        assert_eq!(shown, b"File \"main.py\", line 3");
    }

    #[test]
    fn long_stderr_loses_its_middle() {
        let start = "a".repeat(STDERR_START_BYTES);
        let end = "z".repeat(STDERR_END_BYTES);
        let kept = start_and_end(format!("{start}middle{end}").into_bytes());
        assert_eq!(kept, format!("{start}\n…\n{end}").into_bytes());
    }
}
