//! Reads an observation as a run that ended properly, or as the way in which it went wrong.

use super::{
    endings::{Setting, explain_ending, has_uncaught_error},
    excerpt::head,
    failed::Failed,
    replies::follow_replies,
    run::Run,
};
use crate::calls::write_session;
use crate::model::{Blob, Case, Ending, Language, Limits, Observation, Problem, Result};

pub fn read(
    case: &Case,
    seen: &Observation,
    limits: &Limits,
    language: &Language,
) -> Result<Run, Failed> {
    let setting = Setting {
        case,
        limits,
        language,
    };
    let mut run = Run::default();
    run.transcript.stdout = Some(seen.stdout.clone());
    run.transcript.files = seen.files.clone();
    run.stderr = seen.stderr.clone();

    let mut failed = match follow_replies(seen, &setting, &mut run) {
        Ok(()) if has_ended_properly(seen, &setting, &run) => return Ok(run),
        Ok(()) => explain_ending(seen, &setting),
        Err(failed) if is_cut_by_the_output_limit(&failed, seen) => explain_ending(seen, &setting),
        Err(failed) => failed,
    };
    failed.failure.input.calls = session_up_to_the_failure(case, &run);
    failed.failure.printed = head(&seen.stdout);
    Err(failed)
}

fn has_ended_properly(seen: &Observation, setting: &Setting, run: &Run) -> bool {
    let case = setting.case;
    let Ending::Exited(code) = seen.ending else {
        return false;
    };
    if case.has_calls() {
        return run.transcript.answers.len() == case.input.calls.len();
    }
    // An uncaught exception also exits with 1, and must not pass for the code that was asked for.
    let is_a_crash = code != 0 && has_uncaught_error(seen, setting.language);
    code == case.conduct().expected_exit_code() && !is_a_crash
}

/// The limit may fall in the middle of a reply, which then only looks broken.
fn is_cut_by_the_output_limit(failed: &Failed, seen: &Observation) -> bool {
    seen.ending == Ending::Output && failed.failure.problem == Problem::BrokenChannel
}

/// The calls that were answered, and the first one that was not.
fn session_up_to_the_failure(case: &Case, run: &Run) -> Blob {
    let answers = &run.transcript.answers;
    let reached = case.input.calls.len().min(answers.len() + 1);
    head(write_session(&case.input.calls[..reached], answers).as_bytes())
}
