//! The comment that goes beside a student's grade in a Moodle worksheet.

use crate::model::SubmissionReport;
use crate::report::text::line::visible;
use crate::report::words::{
    Words,
    marking::late_sentences,
    status::{criterion_score, status},
};

/// Words a student's comment. It is a spreadsheet's cell, which Moodle then shows as HTML, so it is
/// escaped for both.
pub fn moodle_comment(words: Words, submission: &SubmissionReport) -> String {
    without_formulas(&escaped_for_html(&visible(&plain_comment(
        words, submission,
    ))))
}

/// Words the result, and then the teacher's own comments.
fn plain_comment(words: Words, submission: &SubmissionReport) -> String {
    let mut parts = result(words, submission);
    let lines = submission
        .comment
        .lines()
        .filter(|line| !line.trim().is_empty());
    parts.extend(lines.map(String::from));
    for it in &submission.line_comments {
        parts.push(format!(
            "{}:{}: {}",
            it.file,
            it.line,
            it.comment.replace('\n', " ")
        ));
    }
    parts.join(" | ")
}

/// Words the score with all that cost points, or why there is no score.
fn result(words: Words, submission: &SubmissionReport) -> Vec<String> {
    if submission.score.is_none() {
        return vec![status(words, submission)];
    }
    let mut parts = vec![words.score(submission.score, submission.max)];
    for (exercise, criterion) in submission.decided_criteria() {
        if !criterion.is_full() {
            parts.push(criterion_score(words, exercise, criterion));
        }
    }
    parts.extend(late_sentences(words, submission));
    parts
}

/// Escapes less than minijinja would: teachers read the cell too, so `/` and `'` are left alone.
fn escaped_for_html(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Writes as an entity each sign that a spreadsheet could take for the start of a formula, so that
/// the student still reads it as it was typed.
fn without_formulas(html: &str) -> String {
    let mut safe = String::new();
    for c in html.chars() {
        let before = safe.trim_end();
        let could_start_a_cell = before.is_empty() || before.ends_with([';', ',']);
        if could_start_a_cell && "=+@＝-".contains(c) {
            safe += &format!("&#{};", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::{escaped_for_html, without_formulas};

    #[test]
    fn code_in_a_comment_is_no_formula_and_gains_no_character() {
        let cell = without_formulas(&escaped_for_html("a >= b, -1; c - d"));
        assert_eq!(cell, "a &gt;&#61; b, &#45;1; c - d");
    }
}
