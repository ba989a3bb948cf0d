//! `grades.csv`: a row for each student, and a column for each criterion.

use super::{View, page::visible, words::say};
use crate::model::text::pattern;
use crate::model::{
    CriterionReport, ExerciseReport, Points, Problem, Report, SubmissionReport, Verdict, text,
};
use std::collections::{HashMap, HashSet};

/// Text that no spreadsheet takes for a formula, even if it splits the line on the other separator.
pub fn inert(text: &str) -> String {
    let text = visible(text);
    pattern(r#"(^|[;,])([\s"]*[=+@＝-])"#).map_or(text.clone(), |start| {
        start.replace_all(&text, "$1'$2").into()
    })
}

/// A criterion's exercise, its id and its points.
type Column<'a> = (&'a str, &'a str, Points);

/// Each criterion that anyone has, in order of appearance.
pub fn columns(report: &Report) -> Vec<Column<'_>> {
    let criteria = report
        .submissions
        .iter()
        .flat_map(SubmissionReport::criteria);
    let mut seen = HashSet::new();
    criteria
        .map(column_of)
        .filter(|column| seen.insert(*column))
        .collect()
}

fn column_of<'a>((exercise, criterion): (&'a ExerciseReport, &'a CriterionReport)) -> Column<'a> {
    (&exercise.id, &criterion.id, criterion.max)
}

/// One student's criterion in each column, where they have it.
pub fn cells<'a>(
    submission: &'a SubmissionReport,
    columns: &[Column],
) -> Vec<Option<&'a CriterionReport>> {
    let own: HashMap<Column, &CriterionReport> = submission
        .criteria()
        .map(|entry| (column_of(entry), entry.1))
        .collect();
    columns
        .iter()
        .map(|column| own.get(column).copied())
        .collect()
}

/// `graded`, with what is missing; or why there is no grade.
pub fn status(view: &View, submission: &SubmissionReport) -> String {
    let words = view.words;
    if submission.score.is_none() {
        let reason = submission
            .obstacle()
            .map(|problem| words.problem(problem))
            .unwrap_or_default();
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
    let missing = submission
        .exercises
        .iter()
        .filter(|exercise| exercise.criteria.iter().any(is_missing));
    match missing
        .map(|exercise| exercise.id.as_str())
        .collect::<Vec<_>>()
        .join(" ")
    {
        ids if ids.is_empty() => say!(words, "graded"),
        ids => format!(
            "{} ({}: {ids})",
            say!(words, "graded"),
            words.verdict(Verdict::Missing)
        ),
    }
}

pub fn render(report: &Report, view: &View) -> String {
    let (words, columns) = (view.words, columns(report));
    let number = |points: Option<Points>| {
        points.map_or(String::new(), |points| {
            points
                .to_string()
                .replace('.', if view.semicolons { "," } else { "." })
        })
    };
    let mut header = vec![say!(words, "name"), say!(words, "id")];
    header.extend(
        columns
            .iter()
            .map(|(exercise, criterion, _)| inert(&format!("{exercise}/{criterion}"))),
    );
    header.extend(["total", "max", "status"].map(|key| say!(words, key).to_lowercase()));
    let row = |submission: &SubmissionReport| {
        let mut row = vec![
            inert(&submission.name),
            inert(submission.id.as_deref().unwrap_or("")),
        ];
        let cells = cells(submission, &columns).into_iter();
        row.extend(cells.map(|criterion| number(criterion.and_then(|found| found.score))));
        row.extend([
            number(submission.score),
            number(Some(submission.max)),
            inert(&status(view, submission)),
        ]);
        row
    };
    // Excel reads UTF-8 only after a byte order mark.
    let mut builder = csv::WriterBuilder::new();
    builder
        .delimiter(if view.semicolons { b';' } else { b',' })
        .terminator(csv::Terminator::CRLF);
    let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
    for record in [header]
        .into_iter()
        .chain(report.submissions.iter().map(row))
    {
        let _ = writer.write_record(record);
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}
