//! Makes criteria of one test of OK or Otter, with the points that its own grader would give.

use super::{
    doctest::case_of,
    draft::{Draft, DraftCase, DraftCriterion},
};
use crate::calls::{doctest_examples, write_doctest};
use crate::model::{Points, Scoring, text::is_match};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use std::path::Path;

/// OK lets students print these.
pub const DEBUG_LINES: &str = "(?i)^debug[: ]";
const BARE_EXCEPTION: &str = r"\A(\w+Error|\w*Exception|StopIteration)\n\z";
const HANDLER: &str = r"(?m)^\.\.\. +except";
const LONE_CALL: &str = r"\A>>> [\w.]+\(";
const REMARK_ON_AN_ANSWER: &str = r"^#\s*\w+:";

#[derive(Deserialize)]
struct Test {
    #[serde(default)]
    points: Value,
    #[serde(default)]
    all_or_nothing: bool,
    suites: Vec<Suite>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Suite {
    #[serde(rename = "type")]
    kind: Option<String>,
    scored: Option<bool>,
    setup: String,
    teardown: String,
    cases: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    code: String,
    hidden: Option<bool>,
    locked: bool,
    disabled: bool,
    points: Option<f64>,
    failure_message: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Grader {
    Ok,
    Otter,
}

/// `test` is `None` if it could not be read. Without a `grader`, the test's own form decides.
pub fn add_test(
    draft: &mut Draft,
    file: &Path,
    name: &str,
    test: Option<Value>,
    grader: Option<Grader>,
) {
    let Some(mut test) = test.and_then(|it| Test::deserialize(it).ok()) else {
        return draft.leave_out(
            file,
            format!("{name} is not a dict of doctests that is written out"),
        );
    };
    // Otter takes one suite, without any setup.
    let may_be_otters = matches!(&test.suites[..], [only] if only.setup.trim().is_empty());
    let grader = grader.unwrap_or(if may_be_otters {
        Grader::Otter
    } else {
        Grader::Ok
    });
    let scored_suites = test
        .suites
        .iter()
        .filter(|it| it.scored != Some(false))
        .count();
    for suite in &mut test.suites {
        suite.cases.retain(|case| !case.disabled);
        for reason in obstacles_in(suite) {
            draft.leave_out(file, format!("{name}: {reason}"));
        }
    }
    for suite in test.suites.iter().filter(|suite| is_of_doctests(suite)) {
        let mut criterion = match grader {
            Grader::Ok => by_suite(&test, suite, scored_suites),
            Grader::Otter => by_case(&test, suite),
        };
        criterion.name = name.into();
        criterion
            .cases
            .retain(|case| case.doctest.as_ref().is_some_and(|it| !it.is_empty()));
        draft.criteria.push(criterion);
    }
}

fn is_of_doctests(suite: &Suite) -> bool {
    matches!(suite.kind.as_deref(), None | Some("doctest"))
}

fn obstacles_in(suite: &Suite) -> Vec<String> {
    if !is_of_doctests(suite) {
        return vec![format!(
            "a suite of the type {}",
            suite.kind.as_deref().unwrap_or("")
        )];
    }
    let mut reasons = Vec::new();
    let locked = suite.cases.iter().filter(|case| case.locked).count();
    if locked > 0 {
        reasons.push(format!("the answers of {locked} of its cases are locked"));
    }
    for message in suite.cases.iter().flat_map(|case| &case.failure_message) {
        reasons.push(format!("the message of a case: {message}"));
    }
    reasons
}

/// A locked case gets no examples, and so is dropped.
fn converted(case: &Case, suite: &Suite, grader: Grader) -> DraftCase {
    if case.locked {
        return DraftCase::default();
    }
    let session = [
        quietly(&suite.setup),
        case.code.clone(),
        quietly(&suite.teardown),
    ]
    .join("\n\n");
    match grader {
        Grader::Otter => DraftCase {
            hidden: case.hidden.unwrap_or(true),
            ..case_of(&session)
        },
        Grader::Ok => DraftCase {
            hidden: case.hidden.unwrap_or(false),
            ignore_lines: Some(DEBUG_LINES.into()),
            ..case_of(&as_a_plain_doctest(&session))
        },
    }
}

/// The result of a call in a setup or a teardown does not count, unless it is given.
fn quietly(session: &str) -> String {
    let mut examples = doctest_examples(session);
    for example in &mut examples {
        if example.expected.is_empty() && is_match(LONE_CALL, &example.prompted) {
            example.prompted.insert_str(">>> ".len(), "_ = ");
        }
    }
    write_doctest(&examples)
}

/// OK allows remarks under an answer, and takes the name of an exception for its traceback.
pub fn as_a_plain_doctest(session: &str) -> String {
    let mut examples = doctest_examples(session);
    for example in &mut examples {
        let lines = example.expected.split_inclusive('\n');
        example.expected = lines
            .filter(|line| !is_match(REMARK_ON_AN_ANSWER, line))
            .collect();
        // A statement that catches the exception prints its name itself.
        if is_match(BARE_EXCEPTION, &example.expected) && !is_match(HANDLER, &example.prompted) {
            example.turn_on("IGNORE_EXCEPTION_DETAIL");
            example
                .expected
                .insert_str(0, "Traceback (most recent call last):\n");
        }
    }
    write_doctest(&examples)
}

/// OK shares a test's points among its scored suites, each of which passes whole or not at all.
fn by_suite(test: &Test, suite: &Suite, scored_suites: usize) -> DraftCriterion {
    let share = match suite.scored {
        Some(false) => 0.0,
        _ => test.points.as_f64().unwrap_or(1.0) / scored_suites as f64,
    };
    DraftCriterion {
        points: Points::nearest_to(share).unwrap_or_default(),
        scoring: Scoring::All,
        cases: suite
            .cases
            .iter()
            .map(|case| converted(case, suite, Grader::Ok))
            .collect(),
        ..DraftCriterion::default()
    }
}

/// Otter prices each case. Those with no price share what is left of the test's points.
fn by_case(test: &Test, suite: &Suite) -> DraftCriterion {
    let mut prices = Vec::new();
    for (index, case) in suite.cases.iter().enumerate() {
        prices.push(test.points[index].as_f64().or(case.points));
    }
    let priced: f64 = prices.iter().flatten().sum();
    let unpriced = prices.iter().filter(|price| price.is_none()).count();
    let usual_total = if priced > 0.0 { priced } else { 1.0 };
    let left = (test.points.as_f64().unwrap_or(usual_total) - priced).max(0.0);
    let prices = Vec::from_iter(
        prices
            .iter()
            .map(|price| price.unwrap_or(left / unpriced as f64)),
    );

    let mut cases = Vec::from_iter(
        suite
            .cases
            .iter()
            .map(|case| converted(case, suite, Grader::Otter)),
    );
    if !test.all_or_nothing && !prices.iter().all_equal() {
        for (case, &price) in cases.iter_mut().zip(&prices) {
            case.weight = Points::nearest_to(price);
        }
    }
    DraftCriterion {
        points: Points::nearest_to(prices.iter().sum()).unwrap_or_default(),
        scoring: if test.all_or_nothing {
            Scoring::All
        } else {
            Scoring::Share
        },
        cases,
        ..DraftCriterion::default()
    }
}
