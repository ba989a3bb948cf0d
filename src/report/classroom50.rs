//! Classroom 50's `result.json`. Its scores are integers, so they are in hundredths of a point.

use super::{json, terminal::Sheet};
use crate::model::{CriterionReport, Error, ExerciseReport, Points, Result};
use serde_json::json;

pub fn render(sheet: Sheet) -> Result<String> {
    let submission = sheet.submission;
    if submission.score.is_none() {
        // The format has no way to say "not graded", and any number would be taken for a grade.
        return Err(submission.obstacle().cloned().map_or(
            Error::machine("the submission was not graded"),
            Error::Fault,
        ));
    }
    let variable = |name: &str| {
        sheet
            .view
            .environment
            .get(name)
            .filter(|value| !value.is_empty())
    };
    let text = |name: &str| variable(name).cloned().unwrap_or_default();
    let test = |(exercise, criterion): (&ExerciseReport, &CriterionReport)| {
        json!({
            "test-name": format!("{}/{}", exercise.id, criterion.id),
            "passed": criterion.is_full(),
            "score": earned(criterion),
            "max-score": worth(criterion),
        })
    };
    Ok(json::text(&json!({
        "schema": "classroom50/result/v1",
        "classroom": text("CLASSROOM"),
        "assignment": text("ASSIGNMENT"),
        "submission": text("SUBMISSION_TAG"),
        "commit": text("COMMIT_URL"),
        "release": text("RELEASE_URL"),
        "review": variable("REVIEW_URL").cloned().unwrap_or_else(|| text("COMMIT_URL")),
        "datetime": chrono::Utc::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, true),
        "score": submission.criteria().map(|(_, criterion)| earned(criterion)).sum::<i64>(),
        "max-score": submission.criteria().map(|(_, criterion)| worth(criterion)).sum::<i64>(),
        "tests": Vec::from_iter(submission.criteria().map(test)),
    })))
}

/// A criterion that is worth anything is worth a hundredth, or failing it would cost nothing.
fn worth(criterion: &CriterionReport) -> i64 {
    criterion
        .max
        .hundredths()
        .max(i64::from(criterion.max > Points::ZERO))
}

fn earned(criterion: &CriterionReport) -> i64 {
    if criterion.is_full() {
        return worth(criterion);
    }
    criterion
        .score
        .unwrap_or_default()
        .hundredths_of(criterion.max)
}
