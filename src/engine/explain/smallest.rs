//! Finds a small new input on which a program fails, for its author to try.

use super::bench::{Bench, try_on};
use crate::calls::write_session;
use crate::compare::input_for_display;
use crate::engine::cases::{FreshCase, is_part_of};
use crate::engine::grade::{Attempt, Trial, look_again};
use crate::model::{Case, Failure, Result, Smallest, Verdict};

/// The runs for finding a failure. Shrinking it has `SHRINK_RUNS` more.
const SEARCH_RUNS: usize = 300;
const SHRINK_RUNS: usize = 120;

/// Returns the smallest failing input found that gives no hidden case away.
pub fn find_smallest(bench: &Bench, graded: &Attempt) -> Result<Option<Smallest>> {
    let attempt = bench.attempt(&graded.source);
    let mut spent = 0;
    for fresh in &bench.fresh.cases {
        if spent >= SEARCH_RUNS {
            break;
        }
        let tried = try_on(&attempt, &fresh.case)?;
        if is_its_own_failure(tried.outcome.verdict) {
            return described(&shrunk(bench, &attempt, fresh, tried.cost), graded);
        }
        spent += tried.cost;
    }
    Ok(None)
}

fn shrunk(bench: &Bench, attempt: &Attempt, start: &FreshCase, cost_of_a_step: usize) -> Case {
    let smaller = bench
        .fresh
        .shrink(start, SHRINK_RUNS / cost_of_a_step, |case| {
            !gives_away(bench, case)
                && try_on(attempt, case).is_ok_and(|it| is_its_own_failure(it.outcome.verdict))
        });
    smaller.case
}

fn is_its_own_failure(verdict: Verdict) -> bool {
    verdict.is_failure() && !verdict.is_general()
}

fn gives_away(bench: &Bench, case: &Case) -> bool {
    let mut hidden = bench.ready.all_cases().filter(|other| other.recipe.hidden);
    hidden.any(|other| is_part_of(case, other))
}

/// Grades the case within the exercise's own limits, and explains its failure as any other.
fn described(case: &Case, graded: &Attempt) -> Result<Option<Smallest>> {
    let outcome = try_on(graded, case)?.outcome;
    let verdict = outcome.verdict;
    let Some(failure) = outcome.failure.filter(|_| is_its_own_failure(verdict)) else {
        return Ok(None);
    };
    let mut failure = Failure::clone(&failure);
    failure.drop_coincidence();
    look_again(&mut failure, verdict, Trial::new(graded, case));
    let mut input = input_for_display(&case.input);
    input.calls = write_session(&case.input.calls, &[]).into();
    Ok(Some(Smallest {
        input,
        verdict,
        failure,
    }))
}
