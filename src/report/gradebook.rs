//! `grades.csv`: a row for each student, and a column for each criterion.

use super::{View, page::visible, words::say};
use crate::model::{text::pattern, *};

/// Text that no spreadsheet takes for a formula, even if it splits the line on the other separator.
pub fn inert(text: &str) -> String {
    let text = visible(text);
    pattern(r#"(^|[;,])([\s"]*[=+@＝-])"#)
        .map_or(text.clone(), |start| start.replace_all(&text, "$1'$2").into())
}

/// Each criterion that anyone has, in order of appearance: its exercise, its id and its points.
pub fn columns(report: &Report) -> Vec<(&str, &str, Points)> {
    let mut columns = Vec::new();
    for (exercise, criterion) in report.submissions.iter().flat_map(SubmissionReport::criteria) {
        let column = (exercise.id.as_str(), criterion.id.as_str(), criterion.max);
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    columns
}

pub fn cell<'a>(
    submission: &'a SubmissionReport,
    column: &(&str, &str, Points),
) -> Option<&'a CriterionReport> {
    let found = submission
        .criteria()
        .find(|(exercise, criterion)| exercise.id == column.0 && criterion.id == column.1);
    found.map(|(_, criterion)| criterion)
}

/// `graded`, with what is missing; or why there is no grade.
pub fn status(view: &View, submission: &SubmissionReport) -> String {
    let words = view.words;
    if submission.score.is_none() {
        let reason =
            submission.obstacle().map(|problem| words.problem(problem)).unwrap_or_default();
        return format!(
            "{}: {}",
            words.verdict(Verdict::NotGraded),
            text::shorten(reason.lines().next().unwrap_or(""), 300)
        );
    }
    let is_missing = |criterion: &CriterionReport| {
        criterion
            .failure
            .as_ref()
            .is_some_and(|failure| matches!(failure.problem, Problem::NoFile { .. }))
    };
    let missing =
        submission.exercises.iter().filter(|exercise| exercise.criteria.iter().any(is_missing));
    match missing.map(|exercise| exercise.id.as_str()).collect::<Vec<_>>().join(" ") {
        ids if ids.is_empty() => say!(words, "graded"),
        ids => format!("{} ({}: {ids})", say!(words, "graded"), words.verdict(Verdict::Missing)),
    }
}

pub fn render(report: &Report, view: &View) -> String {
    let (words, columns) = (view.words, columns(report));
    let number = |points: Option<Points>| {
        points.map_or(String::new(), |points| {
            points.to_string().replace('.', if view.semicolons { "," } else { "." })
        })
    };
    let mut header = vec![say!(words, "name"), say!(words, "id")];
    header.extend(
        columns.iter().map(|(exercise, criterion, _)| inert(&format!("{exercise}/{criterion}"))),
    );
    header.extend(["total", "max", "status"].map(|key| say!(words, key).to_lowercase()));
    let row = |submission: &SubmissionReport| {
        let mut row = vec![inert(&submission.name), inert(submission.id.as_deref().unwrap_or(""))];
        row.extend(
            columns.iter().map(|column| {
                number(cell(submission, column).and_then(|criterion| criterion.score))
            }),
        );
        row.extend([
            number(submission.score),
            number(Some(submission.max)),
            inert(&status(view, submission)),
        ]);
        row
    };
    // Excel reads UTF-8 only after a byte order mark.
    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(if view.semicolons { b';' } else { b',' }).terminator(csv::Terminator::CRLF);
    let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
    for record in [header].into_iter().chain(report.submissions.iter().map(row)) {
        let _ = writer.write_record(record);
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}
