//! Markdown, as GitHub's step summary and merge requests show it.

use super::{
    View, abridged, fitted, gradebook, page::visible, summary, table, terminal::Sheet, words::say,
};
use crate::model::{Report, SubmissionReport};

/// GitHub drops a summary above 1 MiB.
const LIMIT: usize = 1_000_000;

fn escape(text: &str) -> String {
    let is_markup = |c: char| "\\`*_[]<>|~#&!$@:".contains(c);
    visible(text)
        .chars()
        .flat_map(|c| is_markup(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

/// No line of the text can close a fence that is longer than any run of backticks in it.
fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    if text.is_empty() {
        String::new()
    } else {
        format!("{fence}text\n{text}\n{fence}\n\n")
    }
}

fn grid(header: &[String], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: &[String]| {
        format!(
            "| {} |\n",
            cells
                .iter()
                .map(|cell| escape(cell))
                .collect::<Vec<_>>()
                .join(" | ")
        )
    };
    line(header)
        + &"|---".repeat(header.len())
        + "|\n"
        + &rows.map(|row| line(&row)).collect::<String>()
        + "\n"
}

pub fn render(report: &Report, view: &View) -> String {
    fitted(LIMIT, |room| match report.single() {
        Some(submission) => student(
            Sheet {
                view,
                pack: &report.pack,
                submission,
            },
            room,
        ),
        None => class(report, view, room),
    })
}

fn student(sheet: Sheet, room: usize) -> String {
    let (words, submission) = (sheet.view.words, sheet.submission);
    let mut text = format!(
        "## {}: {}\n\n",
        say!(words, "total"),
        words.score(submission.score, submission.max)
    );
    text += &fenced(&abridged(&sheet.all_notes(), room));
    for exercise in &submission.exercises {
        text += &format!(
            "### {}\n\n",
            escape(words.text(&exercise.title).unwrap_or(&exercise.id))
        );
        let rows = exercise
            .criteria
            .iter()
            .map(|criterion| table::row(words, criterion));
        let total = (
            table::points(exercise.score, exercise.max),
            [say!(words, "total"), String::new(), String::new()],
        );
        text += &grid(
            &table::headings(words),
            rows.chain([total])
                .map(|(points, texts)| [vec![points], texts.into()].concat()),
        );
        let mut blocks: Vec<String> = exercise
            .criteria
            .iter()
            .map(|criterion| fenced(&abridged(&sheet.explain(exercise, criterion), room)))
            .collect();
        blocks.dedup();
        text += &blocks.concat();
    }
    text
}

fn class(report: &Report, view: &View, room: usize) -> String {
    let words = view.words;
    let mut page = view.page();
    summary::draw(&mut page, view, report);
    let row = |submission: &SubmissionReport| {
        let status = if room == 0 {
            String::new()
        } else {
            gradebook::status(view, submission)
        };
        vec![
            submission.name.clone(),
            table::points(submission.score, submission.max),
            status,
        ]
    };
    let students = grid(
        &["name", "points", "status"].map(|key| say!(words, key)),
        report.submissions.iter().map(row),
    );
    format!(
        "## {}\n\n{}{students}",
        say!(words, "class"),
        fenced(&abridged(&page, room))
    )
}
