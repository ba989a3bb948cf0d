//! A case whose transcript is known beforehand. Each of its runs has to match that.

use super::{runs::check_each_run, watching};
use crate::engine::grade::{setback::Setback, trial::Trial};

pub fn grade(trial: Trial) -> Result<(), Setback> {
    // A run that has passed is of no further use.
    check_each_run(trial, &trial.case.expected, drop)?;
    watching::skip_if_unwatchable(&trial.case.conduct().must_call, trial)
}
