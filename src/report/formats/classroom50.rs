//! Classroom 50's `result.json`: a test for each criterion.
//!
//! Its scores are integers, so they are in hundredths of a point. Its total is the sum of its tests
//! as they were rounded, so that the file agrees with itself.

use super::json;
use crate::model::{CriterionReport, Error, Points, Result, SubmissionReport};
use crate::report::{text::sheet::Sheet, view::View};
use chrono::{SecondsFormat, Utc};
use serde_json::json;

pub fn render(sheet: Sheet) -> Result<String> {
    let Sheet {
        view, submission, ..
    } = sheet;
    // The format has no way to say "not graded", and any number would be taken for a grade.
    if submission.score.is_none() {
        return Err(why_not_graded(submission));
    }
    let mut tests = Vec::new();
    let mut score = -submission.late_penalty().unwrap_or_default().hundredths();
    let mut max = 0;
    for (exercise, criterion) in submission.decided_criteria() {
        score += earned(criterion);
        max += worth(criterion);
        tests.push(json!({
            "test-name": format!("{}/{}", exercise.id, criterion.id),
            "passed": criterion.is_full(),
            "score": earned(criterion),
            "max-score": worth(criterion),
        }));
    }
    Ok(json::text(&json!({
        "schema": "classroom50/result/v1",
        "classroom": variable(view, "CLASSROOM"),
        "assignment": variable(view, "ASSIGNMENT"),
        "submission": variable(view, "SUBMISSION_TAG"),
        "commit": variable(view, "COMMIT_URL"),
        "release": variable(view, "RELEASE_URL"),
        "review": review_url(view),
        "datetime": Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true),
        "score": score.max(0),
        "max-score": max,
        "tests": tests,
    })))
}

fn why_not_graded(submission: &SubmissionReport) -> Error {
    match submission.obstacle() {
        Some(problem) => Error::Fault(problem.clone()),
        None => Error::machine("the submission was not graded"),
    }
}

/// Returns the value of an environment variable, which is empty if it is not set.
fn variable<'a>(view: &'a View, name: &str) -> &'a str {
    view.environment.get(name).map_or("", String::as_str)
}

fn review_url(view: &View) -> &str {
    match variable(view, "REVIEW_URL") {
        "" => variable(view, "COMMIT_URL"),
        url => url,
    }
}

/// Returns the criterion's maximum in hundredths. If it is worth anything it gets at least 1, or
/// failing it would cost nothing.
fn worth(criterion: &CriterionReport) -> i64 {
    if criterion.max == Points::ZERO {
        return 0;
    }
    criterion.max.hundredths().max(1)
}

/// Returns the criterion's score in hundredths.
fn earned(criterion: &CriterionReport) -> i64 {
    if criterion.is_full() {
        return worth(criterion);
    }
    let score = criterion.score.unwrap_or_default();
    score.hundredths_of(criterion.max)
}
