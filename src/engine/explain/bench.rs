//! Where a search runs its programs: on one exercise, with little patience for an endless loop.

use crate::engine::cases::FreshCases;
use crate::engine::grade::{Attempt, Outcome, ReadyExercise, Trial, evaluate};
use crate::engine::run::Engine;
use crate::model::{Case, Ending, Exercise, Result, Source, Verdict};

/// A program gets this many times what it and the reference take on their slowest case.
const SPARE_TIME: f64 = 4.0;
const LEAST_SECONDS: f64 = 1.0 / 16.0;
/// How many of the cases are timed for that.
const TIMED_CASES: usize = 20;
/// What a timeout counts for in a budget, in runs.
const COST_OF_A_TIMEOUT: usize = 20;

/// How many programs or cases are tried side by side. It does not depend on the machine, so neither
/// does the result.
pub const BATCH: usize = 8;

pub struct Bench<'a, 'engine> {
    pub engine: &'a Engine,
    pub ready: &'a ReadyExercise,
    pub fresh: &'a FreshCases<'engine>,
    /// The exercise, with a limit on time that a right program is well within.
    hurried: Exercise,
}

/// A program's outcome on a case, with what it took.
pub struct Tried {
    pub outcome: Outcome,
    /// In runs.
    pub cost: usize,
}

impl Tried {
    pub fn has_failed(&self) -> bool {
        self.outcome.verdict.is_failure()
    }
}

impl<'a, 'engine: 'a> Bench<'a, 'engine> {
    /// `finished` are the cases on which the graded program kept within its limits.
    pub fn new(
        graded: &'a Attempt,
        ready: &'a ReadyExercise,
        fresh: &'a FreshCases<'engine>,
        finished: &[&Case],
    ) -> Self {
        let mut slowest = slowest_run(graded, finished);
        if let Some(reference) = &fresh.recorder.reference {
            slowest = slowest.max(slowest_run(reference, &Vec::from_iter(ready.all_cases())));
        }
        // A power of two, so that programs share their warm runtimes, and noise changes nothing.
        let seconds = (SPARE_TIME * slowest)
            .max(LEAST_SECONDS)
            .log2()
            .ceil()
            .exp2();
        let mut hurried = Exercise::clone(&ready.exercise);
        hurried.limits.cpu_seconds = seconds.min(hurried.limits.cpu_seconds);
        Bench {
            engine: graded.engine,
            ready,
            fresh,
            hurried,
        }
    }

    pub fn attempt(&self, source: &Source) -> Attempt<'_> {
        Attempt::fresh(self.engine, &self.hurried, source)
    }
}

pub fn try_on(attempt: &Attempt, case: &Case) -> Result<Tried> {
    let outcome = evaluate(Trial::new(attempt, case))?;
    let cost = match outcome.verdict {
        Verdict::Timeout | Verdict::Memory | Verdict::OutputLimit => COST_OF_A_TIMEOUT,
        _ => case.conduct().runs,
    };
    Ok(Tried { outcome, cost })
}

fn slowest_run(attempt: &Attempt, cases: &[&Case]) -> f64 {
    let mut cases = Vec::from_iter(cases.iter().filter(|case| !case.kind().is_rule()));
    cases.sort_by_key(|case| std::cmp::Reverse(case.input.size()));
    let runs = cases.iter().take(TIMED_CASES);
    let runs = runs.filter_map(|case| Trial::new(attempt, case).observe(0).ok());
    let finished = runs.filter(|seen| matches!(seen.ending, Ending::Exited(_)));
    finished.map(|seen| seen.cpu_seconds).fold(0.0, f64::max)
}
