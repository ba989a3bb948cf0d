//! A case with a judge: a program of the pack that is shown all the runs, and says what to expect.
//!
//! The judge's expectations are then compared as any golden would be, so that a student gets the
//! same diffs and hints.

use super::{
    checked,
    question::{Clock, question},
    reply::{self, Ruling},
    runs::check_each_run,
    watching,
};
use crate::calls::{Value, parse_value, write_session};
use crate::compare::{Failed, Run, compare, head};
use crate::engine::grade::{setback::Setback, trial::Trial};
use crate::engine::run::ToolReply;
use crate::model::{Case, Error, Input, JudgedCase, Problem, Protocol, Result, Text, Verdict};
use std::time::Duration;

/// How often a judge may ask for one more run, after the clock has moved on.
const MOST_LATE_RUNS: usize = 100;
/// Long enough for a generator that is seeded with the time in seconds to get another seed.
const WAIT_FOR_THE_CLOCK: Duration = Duration::from_millis(1050);

/// Makes the case's runs, and passes the trial if the judge accepts them.
pub fn grade(trial: Trial, kind: &JudgedCase) -> Result<(), Setback> {
    watching::skip_if_unwatchable(&kind.watch, trial)?;
    // Beside a judge, a pair's output is only one right answer, for the judge to use.
    let mut expected = trial.case.expected.clone();
    expected.stdout = None;
    let mut runs = Vec::new();
    check_each_run(trial, &expected, |run| runs.push(run))?;

    let clock = if trial.attempt.capabilities().makes_up_the_date {
        Clock::MadeUp
    } else {
        Clock::Real
    };
    rule_on(runs, trial, kind, clock)?;
    watching::skip_if_unwatchable(&kind.conduct.must_call, trial)
}

/// Has the judge rule on runs that no program made, for `check` to see whether it can be fooled.
pub fn grade_made_up_runs(trial: Trial, kind: &JudgedCase, runs: Vec<Run>) -> Result<(), Setback> {
    rule_on(runs, trial, kind, Clock::MadeUp)
}

fn rule_on(runs: Vec<Run>, trial: Trial, kind: &JudgedCase, clock: Clock) -> Result<(), Setback> {
    if let Protocol::Checker(args) = &kind.protocol {
        for run in &runs {
            checked::check(trial, &kind.judge, args, run)?;
        }
        return Ok(());
    }
    let hearing = Hearing {
        trial,
        judge_path: &kind.judge,
        clock,
    };
    hearing.decide(runs)
}

/// One judge's look at one trial.
struct Hearing<'a, 'engine> {
    trial: Trial<'a, 'engine>,
    /// The judge's path in `reference/`.
    judge_path: &'a str,
    clock: Clock,
}

impl Hearing<'_, '_> {
    /// Asks the judge, makes any later runs that it wants, and applies its last reply.
    fn decide(&self, mut runs: Vec<Run>) -> Result<(), Setback> {
        let most_runs = self.trial.case.conduct().runs + MOST_LATE_RUNS;
        let mut reply = self.ask(&runs)?;
        while reply::asks_for_a_later_run(&reply) {
            if runs.len() >= most_runs {
                return Err(self.fault("it keeps asking for later runs").into());
            }
            std::thread::sleep(WAIT_FOR_THE_CLOCK);
            runs.push(self.trial.run(runs.len())?);
            reply = self.ask(&runs)?;
        }
        self.apply(&reply, &runs)
    }

    /// Shows the runs to the judge, and parses its reply.
    fn ask(&self, runs: &[Run]) -> Result<Value> {
        let Trial { attempt, case, .. } = self.trial;
        let judge = attempt.engine.tool(attempt.exercise, self.judge_path)?;
        let input = Input {
            stdin: format!("{}\n", question(case, runs, self.clock)).into(),
            ..Input::default()
        };
        let output = match judge.ask(&attempt.shelf, input)? {
            ToolReply::Printed(output) => output,
            ToolReply::Broke(cause) => return Err(self.fault(&cause)),
        };
        parse_value(&output.text())
            .map_err(|error| self.fault(&format!("its reply is not a value: {}", error.message)))
    }

    /// Checks the runs against the judge's reply. Reports a wrong run first, then a problem with
    /// the runs as a whole, then a misplaced space.
    fn apply(&self, reply: &Value, runs: &[Run]) -> Result<(), Setback> {
        let case = self.trial.case;
        let entries = reply.get("runs").items();
        let overall_problem = reply::problem_in(reply);
        if entries.len() != runs.len() && overall_problem.is_none() {
            return Err(self
                .fault("its reply needs 'runs', with one entry for each run")
                .into());
        }
        let mut presentation_failure = None;
        for (index, (entry, run)) in entries.iter().zip(runs).enumerate() {
            let ruling = reply::ruling(entry, case)
                .ok_or_else(|| self.fault("an entry of 'runs' is not as the protocol says"))?;
            let Err(failed) = check(run, ruling, case) else {
                continue;
            };
            let failed = failed.in_run(index, runs.len());
            if failed.verdict != Verdict::Presentation {
                return Err(failed.into());
            }
            presentation_failure.get_or_insert(failed);
        }
        if let Some(message) = overall_problem {
            return Err(rejected(message, case, &runs[0]).into());
        }
        match presentation_failure {
            Some(failed) => Err(failed.into()),
            None => Ok(()),
        }
    }

    fn fault(&self, cause: &str) -> Error {
        checked::broken_judge(self.judge_path, cause, self.trial.case)
    }
}

fn check(run: &Run, ruling: Ruling, case: &Case) -> Result<(), Failed> {
    match ruling {
        Ruling::Expects(expected) => compare(case, &expected, run),
        Ruling::Rejects(message) => Err(rejected(message, case, run)),
    }
}

/// Makes a failure that shows the judge's own words beside what the run did.
fn rejected(message: Text, case: &Case, run: &Run) -> Failed {
    let session = write_session(&case.input.calls, &run.transcript.answers);
    let mut failed = Failed::new(Verdict::Wrong, Problem::Judged { message });
    failed.failure.printed = head(run.stdout());
    failed.failure.input.calls = head(session.as_bytes());
    failed
}
