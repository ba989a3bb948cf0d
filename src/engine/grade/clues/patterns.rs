//! Looks across the public cases, for what those that fail have in common.
//!
//! A hidden case takes no part, on either side, so nothing said here tells of one.

use super::features::features_of;
use crate::calls::{Answer, Statement};
use crate::engine::grade::{outcome::Outcome, ready::ReadyExercise};
use crate::model::{
    Case, CaseReport, CriterionReport, Feature, Hint, Problem, Verdict,
    text::{has_word, shorten},
};
use itertools::Itertools;
use std::{collections::BTreeSet, sync::Arc};

/// A pattern is told only if it would be this unlikely to fall on just the failing cases by chance.
const MOST_CHANCE: f64 = 0.1;
/// An empty input is so often the cause that less evidence will do.
const MOST_CHANCE_IF_EMPTY: f64 = 0.5;
const LEAST_SAME_ANSWERS: usize = 3;
const LONGEST_ANSWER: usize = 60;

/// Drops each hint that a number is off by one, unless every public wrong answer is off that way.
pub fn drop_coincidences(cases: &[Case], outcomes: &mut [Outcome]) {
    let mut wrong = Vec::from_iter(cases.iter().zip(&*outcomes));
    wrong.retain(|(case, outcome)| !case.recipe.hidden && has_a_wrong_answer(outcome));
    let failures = wrong.iter().flat_map(|(_, outcome)| &outcome.failure);
    let do_all_agree = failures.map(|failure| &failure.hint).all_equal();
    let may_be_a_wrong_pick = matches!(wrong[..], [(only, _)] if has_neighbours_to_pick_from(only));
    if do_all_agree && !may_be_a_wrong_pick && !are_all_truths(cases) {
        return;
    }
    for failure in outcomes.iter_mut().flat_map(|outcome| &mut outcome.failure) {
        Arc::make_mut(failure).drop_coincidence();
    }
}

fn has_a_wrong_answer(outcome: &Outcome) -> bool {
    let failure = outcome.failure.as_ref();
    failure.is_some_and(|it| it.problem == Problem::Differs && it.hint != Some(Hint::NoReturn))
}

/// Whether the input has the expected number and one next to it, as `9 10` has for the larger.
fn has_neighbours_to_pick_from(case: &Case) -> bool {
    let Some(answer) = expected_answer(case).and_then(|it| last_number_in(&it)) else {
        return false;
    };
    let calls = case.input.calls.iter().map(|call| &call.text).join(" ");
    let input = format!("{} {calls}", case.input.stdin.text());
    let has = |step: i64| has_word(&input, &(i64::from(answer) + step).to_string());
    has(0) && (has(1) || has(-1))
}

fn last_number_in(answer: &str) -> Option<i32> {
    let mut words = answer.split([' ', ':', '=']).rev();
    words.find_map(|word| word.trim_end_matches('.').parse().ok())
}

/// Whether the cases expect only 0 and 1, which then stand for no and yes.
fn are_all_truths(cases: &[Case]) -> bool {
    let answers = BTreeSet::from_iter(cases.iter().map(expected_answer));
    answers == BTreeSet::from([Some("0".into()), Some("1".into())])
}

/// A public case, with how the program did on it.
struct Tried<'a> {
    case: &'a Case,
    result: CaseReport,
}

/// Adds a pattern, if there is one, to the failure that each criterion shows first.
pub fn add_patterns(reports: &mut [CriterionReport], ready: &ReadyExercise) {
    let results = reports.iter().flat_map(|report| &report.cases).cloned();
    let tried = ready
        .all_cases()
        .zip(results)
        .map(|(case, result)| Tried { case, result });
    let public = tried.filter(|it| !it.result.hidden && it.case.kind().has_transcript());
    let public = Vec::from_iter(public);
    for (report, cases) in reports.iter_mut().zip(&ready.cases) {
        let mut results = report.cases.iter_mut().zip(cases);
        if let Some((result, case)) =
            results.find(|(result, case)| is_worth_a_pattern(result, case))
            && let Some(hint) = pattern_of(case, result.verdict, &public)
            && let Some(failure) = &mut result.failure
            && adds_to(&hint, failure.hint.as_ref())
        {
            Arc::make_mut(failure).add(hint.into());
        }
    }
}

/// Which answers go wrong tells of a wrong choice, and is only noise beside any other hint.
fn adds_to(pattern: &Hint, first: Option<&Hint>) -> bool {
    use Hint::{NoOutput, NotReached, SharedAnswer, WrongBranch};
    let is_about_a_choice = matches!(
        first,
        None | Some(NoOutput | NotReached { .. } | WrongBranch { .. })
    );
    is_about_a_choice || !matches!(pattern, SharedAnswer { .. })
}

fn is_worth_a_pattern(result: &CaseReport, case: &Case) -> bool {
    let has_run = matches!(
        result.verdict,
        Verdict::Wrong | Verdict::Crash | Verdict::Timeout
    );
    has_run && case.kind().has_transcript() && !result.hidden && result.failure.is_some()
}

/// Compares the cases that have this verdict with those that pass, among the cases like this one.
fn pattern_of(case: &Case, verdict: Verdict, public: &[Tried]) -> Option<Hint> {
    let functions = functions_of(case);
    let mut peers = Vec::from_iter(public);
    peers.retain(|it| functions_of(it.case) == functions);
    let mut failing = peers.clone();
    failing.retain(|it| it.result.verdict == verdict);
    let passing = peers.iter().filter(|it| it.result.verdict == Verdict::Pass);
    let passing = Vec::from_iter(passing.map(|it| it.case));
    if verdict == Verdict::Wrong && failing.len() == peers.len() {
        return has_one_answer(&failing).then_some(Hint::SameAnswer);
    }
    let failing = Vec::from_iter(failing.iter().map(|it| it.case));
    let chance = chance_of_the_split(failing.len(), passing.len());
    shared_feature(&failing, &passing, chance).or_else(|| {
        shared_answer(&failing, &passing).filter(|_| chance <= MOST_CHANCE && failing.len() > 1)
    })
}

fn functions_of(case: &Case) -> BTreeSet<&str> {
    BTreeSet::from_iter(case.input.calls.iter().flat_map(Statement::functions))
}

fn has_one_answer(failing: &[&Tried]) -> bool {
    let expected = failing.iter().map(|it| format!("{:?}", it.case.expected));
    let Some(Tried { result: first, .. }) = failing.first() else {
        return false;
    };
    let is_silent = first.failure.as_ref().is_some_and(|it| {
        matches!(
            it.hint,
            Some(Hint::NoOutput | Hint::NoReturn | Hint::NoItems | Hint::PrintedNotReturned)
        ) || it.sites().next().is_some()
    });
    let is_the_same = failing
        .iter()
        .all(|it| it.result.signature == first.signature);
    expected.unique().count() >= LEAST_SAME_ANSWERS
        && is_the_same
        && first.signature.is_some()
        && !is_silent
}

/// Returns the chance that so many cases, picked at random from all, are just the failing ones.
fn chance_of_the_split(failing: usize, passing: usize) -> f64 {
    let factors = (1..=failing).map(|count| count as f64 / (passing + count) as f64);
    factors.product()
}

fn shared_feature(failing: &[&Case], passing: &[&Case], chance: f64) -> Option<Hint> {
    let mut shared = features_of(&failing.first()?.input);
    for case in failing {
        shared = &shared & &features_of(&case.input);
    }
    for case in passing {
        shared = &shared - &features_of(&case.input);
    }
    let feature = *shared.first()?;
    let most_chance = match feature {
        Feature::NoInput | Feature::EmptyList | Feature::EmptyText => MOST_CHANCE_IF_EMPTY,
        _ => MOST_CHANCE,
    };
    (chance <= most_chance).then_some(Hint::SharedFeature { feature })
}

fn shared_answer(failing: &[&Case], passing: &[&Case]) -> Option<Hint> {
    let answer = failing
        .iter()
        .map(|case| expected_answer(case))
        .all_equal_value()
        .ok()??;
    let is_their_own = passing
        .iter()
        .all(|case| expected_answer(case).as_ref() != Some(&answer));
    // Cases with one input between them are one case.
    let have_other_inputs = !failing.iter().map(|case| &case.input).all_equal();
    (is_their_own && have_other_inputs).then(|| Hint::SharedAnswer {
        answer: shorten(&answer, LONGEST_ANSWER),
    })
}

/// Returns what a case expects, if that is one value or one line.
fn expected_answer(case: &Case) -> Option<String> {
    if case.has_calls() {
        let answers = case.expected.answers.iter().flatten();
        return match answers
            .filter(|it| **it != Answer::Quiet)
            .exactly_one()
            .ok()?
        {
            Answer::Value(value) => Some(value.to_string()),
            _ => None,
        };
    }
    let stdout = case.expected.stdout.as_ref()?.text();
    stdout.trim().lines().exactly_one().ok().map(String::from)
}
