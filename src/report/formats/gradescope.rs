//! Gradescope's `results.json`: a test for each criterion.

use super::{
    fit::{Room, fitted},
    json,
};
use crate::model::{CriterionReport, ExerciseReport};
use crate::report::{
    text::{
        explanation::{all_notes, explain},
        line::visible,
        sheet::Sheet,
    },
    words::{Words, status::status},
};
use serde_json::{Value, json};

const MOST_BYTES: usize = 1_000_000;

pub fn render(sheet: Sheet) -> String {
    if sheet.submission.score.is_none() {
        return json::text(&not_graded(sheet));
    }
    fitted(MOST_BYTES, |room| json::text(&graded(sheet, room)))
}

/// Returns results with no score at all, which Gradescope reports as a failed autograder. Given the
/// scores of some tests, it would add them up.
fn not_graded(sheet: Sheet) -> Value {
    json!({
        "output": visible(&status(sheet.view.words, sheet.submission)),
        "output_format": "text",
    })
}

fn graded(sheet: Sheet, room: Room) -> Value {
    let mut tests = Vec::new();
    for (exercise, criterion) in sheet.submission.decided_criteria() {
        tests.push(json!({
            "name": test_name(sheet.view.words, exercise, criterion),
            "number": (tests.len() + 1).to_string(),
            "score": criterion.score,
            "max_score": criterion.max,
            "status": if criterion.is_full() { "passed" } else { "failed" },
            "output": room.abridge(&explain(sheet, exercise, criterion)),
            "output_format": "text",
            "visibility": "visible",
        }));
    }
    json!({
        "score": sheet.submission.score,
        "output": room.abridge(&all_notes(sheet)),
        "output_format": "text",
        "tests": tests,
    })
}

fn test_name(words: Words, exercise: &ExerciseReport, criterion: &CriterionReport) -> String {
    let mut name = format!("{}/{}", exercise.id, criterion.id);
    if let Some(expected) = words.text(&criterion.wording.expected) {
        name += &format!(": {expected}");
    }
    visible(&name)
}
