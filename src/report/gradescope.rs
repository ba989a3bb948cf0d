//! Gradescope's `results.json`: a test for each criterion.

use super::{abridged, fitted, gradebook, json, page::visible, terminal::Sheet};
use crate::model::{CriterionReport, ExerciseReport};
use serde_json::json;

const LIMIT: usize = 1_000_000;

pub fn render(sheet: Sheet) -> String {
    let submission = sheet.submission;
    if submission.score.is_none() {
        // With no score at all Gradescope reports a failed autograder; with some, it would add them up.
        return json::text(
            &json!({ "output": visible(&gradebook::status(sheet.view, submission)), "output_format": "text" }),
        );
    }
    fitted(LIMIT, |room| {
        let test = |(at, (exercise, criterion)): (usize, (&ExerciseReport, &CriterionReport))| {
            let expected = sheet
                .view
                .words
                .text(&criterion.wording.expected)
                .map_or(String::new(), |text| format!(": {text}"));
            json!({
                "name": visible(&format!("{}/{}{expected}", exercise.id, criterion.id)),
                "number": (at + 1).to_string(),
                "score": criterion.score,
                "max_score": criterion.max,
                "status": if criterion.is_full() { "passed" } else { "failed" },
                "output": abridged(&sheet.explain(exercise, criterion), room),
                "output_format": "text",
                "visibility": "visible",
            })
        };
        let tests: Vec<_> = submission.criteria().enumerate().map(test).collect();
        json::text(
            &json!({ "score": submission.score, "output": abridged(&sheet.all_notes(), room), "output_format": "text", "tests": tests }),
        )
    })
}
