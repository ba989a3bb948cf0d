//! The run that only compiles a program, so that its other runs need not. See `hooks/ahead.py`.

use super::startup::uses_an_adapter;
use crate::language::backend::{Occasion, Preparation};
use crate::model::Digest;
use crate::sandbox::{Collect, Job};

const ONLY_COMPILE: &[u8] = b"?";
const RESULTS_FILE: &str = ".compiled";
/// With fewer runs in a case, the one that only compiles costs more than it saves.
const LEAST_RUNS: usize = 4;

/// Returns `None` for a run in which Python compiles the file by itself, or that is one of a few.
pub fn compiling(job: &Job, occasion: &Occasion) -> Option<Preparation> {
    let Occasion { source, task, .. } = occasion;
    let case = task.case;
    let is_unusual =
        source.is_notebook() || task.complaint.is_some() || case.kind().suite().is_some();
    if job.launch.server.is_none()
        || is_unusual
        || case.conduct().runs < LEAST_RUNS
        || !uses_an_adapter(occasion)
    {
        return None;
    }
    let key = Digest::default()
        .data(&task.stand_ins)
        .data(&case.kind().watched())
        .data(&case.conduct().must_call)
        .data(&(case.runs_whole_program(), case.has_code_after_main()));
    let mut job = job.clone();
    job.request = [&job.request, ONLY_COMPILE].concat().into();
    job.collect = Collect::Named(vec![RESULTS_FILE.into()]);
    Some(Preparation { key, job })
}
