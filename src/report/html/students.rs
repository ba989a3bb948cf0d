//! The table of a class's students.

use super::{markup::Markup, score_cell::ScoreCell};
use crate::class::{CriterionColumn, criterion_columns, in_columns};
use crate::model::{ExerciseReport, Report, Result, SubmissionReport};
use crate::report::words::{Words, status::status};
use serde::Serialize;

/// The values of `students.html`.
#[derive(Serialize)]
struct StudentsTable<'a> {
    columns: Vec<ColumnHeading<'a>>,
    rows: Vec<Markup>,
}

#[derive(Serialize)]
struct ColumnHeading<'a> {
    exercise: &'a str,
    criterion: &'a str,
    max: String,
}

/// The values of `row.html`.
#[derive(Serialize)]
struct Row<'a> {
    key: &'a str,
    name: &'a str,
    id: &'a str,
    total: ScoreCell,
    /// Each column's score, where the student has that criterion.
    scores: Vec<Option<ScoreCell>>,
    tags: Vec<Tag>,
    /// Why there is no grade, or which exercises have no file. Empty where the tags say it all.
    status: String,
}

/// What the list can be filtered by. Each is worded under its name in the catalogue's `page`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tag {
    Ungraded,
    Unmarked,
    Late,
    Flagged,
    Missing,
    /// The teacher has given a mark or a comment.
    Marked,
}

pub fn render(report: &Report, words: Words, keys: &[String]) -> Result<Markup> {
    let columns = criterion_columns(report);
    let mut table = StudentsTable {
        columns: Vec::new(),
        rows: Vec::new(),
    };
    for column in &columns {
        table.columns.push(ColumnHeading {
            exercise: column.exercise,
            criterion: column.criterion,
            max: words.points(column.max),
        });
    }
    for (submission, key) in report.submissions.iter().zip(keys) {
        table.rows.push(row(words, submission, key, &columns)?);
    }
    Markup::render(words, "students.html", &table)
}

pub fn row(
    words: Words,
    submission: &SubmissionReport,
    key: &str,
    columns: &[CriterionColumn],
) -> Result<Markup> {
    let scores = in_columns(submission, columns).into_iter();
    let has_a_reason = submission.is_ungraded() || lacks_a_file(submission);
    let row = Row {
        key,
        name: &submission.name,
        id: submission.id.as_deref().unwrap_or(""),
        total: ScoreCell::of_total(words, submission),
        scores: scores
            .map(|it| it.map(|it| ScoreCell::of_criterion(words, it)))
            .collect(),
        tags: tags_of(submission),
        status: if has_a_reason {
            status(words, submission)
        } else {
            String::new()
        },
    };
    Markup::render(words, "row.html", &row)
}

fn lacks_a_file(submission: &SubmissionReport) -> bool {
    submission.exercises.iter().any(ExerciseReport::has_no_file)
}

pub fn tags_of(submission: &SubmissionReport) -> Vec<Tag> {
    let is_marked = submission.has_marks_or_comments() && !submission.is_unmarked();
    let facts = [
        (Tag::Ungraded, submission.is_ungraded()),
        (
            Tag::Unmarked,
            submission.is_unmarked() && !submission.is_ungraded(),
        ),
        (Tag::Marked, is_marked),
        (Tag::Late, !submission.late.is_empty()),
        (Tag::Flagged, !submission.flags.is_empty()),
        (Tag::Missing, lacks_a_file(submission)),
    ];
    facts
        .into_iter()
        .filter_map(|(tag, is_so)| is_so.then_some(tag))
        .collect()
}
