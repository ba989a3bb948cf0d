//! `no_leaks`: runs a case that has passed once more, on a build that counts what is never freed.
//!
//! Counting costs time and memory, so it is kept out of the run that is graded.

use crate::calls::write_session;
use crate::compare::{Failed, head};
use crate::engine::grade::{setback::Setback, trial::Trial};
use crate::engine::run::Ran;
use crate::language::Leak;
use crate::model::{Error, Limits, Problem, Verdict};

/// How many times the exercise's limits the counting run gets. It is not optimised, and keeps a
/// record of each block.
const MORE_TIME: f64 = 10.0;
const MORE_SPACE: u64 = 4;

/// Fails the trial if its case has `no_leaks`, and the student's own files leak.
pub fn check(trial: Trial) -> Result<(), Setback> {
    let Trial { attempt, case, .. } = trial;
    if !case.conduct().no_leaks || !attempt.capabilities().counts_leaks {
        return Ok(());
    }
    let Some(program) = attempt.counting_program_for(case) else {
        return Ok(());
    };
    let mut task = trial.task(0);
    task.counts_leaks = true;
    task.limits = with_room_to_count(task.limits);
    let Ran::Finished(seen) = program.run(&attempt.shelf, &task)? else {
        // The compiler's message could quote a hidden case's code.
        let cause = "the program compiles, but not with the code that counts leaks";
        return Err(Error::machine(cause).into());
    };
    let mut leaks = program.leaks_in(&seen)?;
    leaks.retain(|leak| !attempt.exercise.provides(&leak.file));
    let Some(problem) = worst_line(leaks) else {
        return Ok(());
    };
    let mut failed = Failed::new(Verdict::Wrong, problem);
    let session = write_session(&case.input.calls, &case.expected.answers);
    failed.failure.input.calls = head(session.as_bytes());
    Err(failed.into())
}

fn with_room_to_count(limits: Limits) -> Limits {
    Limits {
        cpu_seconds: limits.cpu_seconds * MORE_TIME,
        wall_seconds: limits.wall_seconds * MORE_TIME,
        memory_mib: limits.memory_mib.saturating_mul(MORE_SPACE),
        output_mib: limits.output_mib.saturating_mul(MORE_SPACE),
        ..limits
    }
}

/// Adds up the leaks of each line, and names the one that lost the most bytes.
fn worst_line(mut leaks: Vec<Leak>) -> Option<Problem> {
    leaks.sort_by(|one, other| (&one.file, one.line).cmp(&(&other.file, other.line)));
    let mut lines: Vec<Leak> = Vec::new();
    for leak in leaks {
        match lines.last_mut() {
            Some(last) if last.file == leak.file && last.line == leak.line => {
                last.blocks = last.blocks.saturating_add(leak.blocks);
                last.bytes = last.bytes.saturating_add(leak.bytes);
            }
            _ => lines.push(leak),
        }
    }
    let worst = lines.into_iter().max_by_key(|leak| leak.bytes)?;
    Some(Problem::Leak {
        file: worst.file,
        line: worst.line,
        blocks: worst.blocks,
        bytes: worst.bytes,
    })
}
