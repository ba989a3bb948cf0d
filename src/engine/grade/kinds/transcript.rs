//! A case whose transcript is known beforehand. Each of its runs has to match that.

use super::{runs::check_each_run, watching};
use crate::compare::compare;
use crate::engine::grade::{setback::Setback, trial::Trial};

pub fn grade(trial: Trial) -> Result<(), Setback> {
    if !passes_in_a_shared_runtime(trial) {
        // A run that has passed is of no further use.
        check_each_run(trial, &trial.case.expected, drop)?;
    }
    watching::skip_if_unwatchable(&trial.case.conduct().must_call, trial)
}

/// Tries the quick way. Whatever goes wrong there, a process of the run's own then decides.
fn passes_in_a_shared_runtime(trial: Trial) -> bool {
    let Trial { attempt, case, .. } = trial;
    let may_share = attempt.engine.settings().warm && attempt.capabilities().shares_a_runtime;
    if !may_share || !case.runs_whole_program() || case.conduct().runs != 1 {
        return false;
    }
    let Some(program) = attempt.program_for(case) else {
        return false;
    };
    let Ok(Some(seen)) = program.run_shared(&attempt.shelf, &trial.task(0)) else {
        return false;
    };
    let run = trial.interpret(&seen);
    seen.succeeded() && run.is_ok_and(|run| compare(case, &case.expected, &run).is_ok())
}
