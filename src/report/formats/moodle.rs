//! The comment that goes beside a student's grade in a Moodle worksheet.

use super::gradebook::inert;
use crate::model::SubmissionReport;
use crate::report::words::{
    Words,
    status::{criterion_score, status},
};

/// Words a student's comment. It is a spreadsheet's cell, which Moodle then shows as HTML, so it is
/// escaped for both.
pub fn moodle_comment(words: Words, submission: &SubmissionReport) -> String {
    inert(&escaped_for_html(&plain_comment(words, submission)))
}

/// Words the score with each criterion that lost points, or why there is no score.
fn plain_comment(words: Words, submission: &SubmissionReport) -> String {
    if submission.score.is_none() {
        return status(words, submission);
    }
    let mut parts = vec![words.score(submission.score, submission.max)];
    for (exercise, criterion) in submission.criteria() {
        if !criterion.is_full() {
            parts.push(criterion_score(words, exercise, criterion));
        }
    }
    parts.join(" | ")
}

/// Escapes less than minijinja would: teachers read the cell too, so `/` and `'` are left alone.
fn escaped_for_html(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
