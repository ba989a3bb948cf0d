//! Reads an observation as a run that ended properly, or as the way in which it went wrong.

use super::{
    endings::{Setting, explain_ending, has_uncaught_error},
    excerpt::head,
    failed::Failed,
    replies::follow_replies,
    run::Run,
};
use crate::calls::write_session;
use crate::model::{Blob, Case, Ending, Language, Limits, Observation, Problem, Result, Verdict};

/// Returns the `Run` to compare if the program ended as its case asks, or else the failure.
pub fn read(
    case: &Case,
    observation: &Observation,
    limits: &Limits,
    language: &Language,
) -> Result<Run, Failed> {
    let setting = Setting {
        case,
        limits,
        language,
    };
    let mut run = Run::default();
    run.transcript.stdout = Some(observation.stdout.clone());
    run.transcript.files = observation.files.clone();
    run.stderr = observation.stderr.clone();
    if let Ending::Exited(code) = observation.ending {
        run.exit_code = code;
    }

    let mut failed = match follow_replies(observation, &setting, &mut run) {
        Ok(()) if has_ended_properly(observation, &setting, &run) => return Ok(run),
        Ok(())
            if case.kind().suite().is_some() && matches!(observation.ending, Ending::Exited(_)) =>
        {
            Failed::new(Verdict::Crash, Problem::TestNotReported)
                .with_message(head(&observation.stderr))
        }
        Ok(()) => explain_ending(observation, &setting),
        Err(failed) if is_cut_by_the_output_limit(&failed, observation) => {
            explain_ending(observation, &setting)
        }
        Err(failed) => failed,
    };
    failed.failure.input.calls = session_up_to_the_failure(case, &run);
    failed.failure.call = case.has_calls().then_some(run.transcript.answers.len());
    failed.failure.printed = head(&observation.stdout);
    Err(failed)
}

fn has_ended_properly(observation: &Observation, setting: &Setting, run: &Run) -> bool {
    let case = setting.case;
    let Ending::Exited(code) = observation.ending else {
        return false;
    };
    if case.kind().suite().is_some() {
        return run.has_reported;
    }
    if case.input.is_doctest() && !run.has_reported {
        return false;
    }
    if case.has_calls() {
        return run.transcript.answers.len() == case.input.calls.len();
    }
    // An uncaught exception also exits with 1, and must not pass for the code that was asked for.
    let is_a_crash = code != 0 && has_uncaught_error(observation, setting.language);
    let conduct = case.conduct();
    // Code that stops early has left the teacher's statements undone.
    let is_free = conduct.any_exit_code && case.runs_whole_program();
    (is_free || code == conduct.expected_exit_code()) && !is_a_crash
}

/// Whether the channel only looks broken, because the output limit fell in the middle of a reply.
fn is_cut_by_the_output_limit(failed: &Failed, observation: &Observation) -> bool {
    observation.ending == Ending::Output && failed.failure.problem == Problem::BrokenChannel
}

/// Writes the calls that were answered, and the first one that was not.
fn session_up_to_the_failure(case: &Case, run: &Run) -> Blob {
    let answers = &run.transcript.answers;
    let reached = case.input.calls.len().min(answers.len() + 1);
    head(write_session(&case.input.calls[..reached], answers).as_bytes())
}
