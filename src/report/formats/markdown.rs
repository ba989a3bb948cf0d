//! Markdown, as GitHub's step summary and merge requests show it.
//!
//! Points go in tables. Explanations go in fenced blocks, drawn as they are for a terminal.

use super::fit::{Room, fitted};
use crate::model::{ExerciseReport, Report};
use crate::report::{
    text::{
        explanation::{all_notes, explain},
        line::visible,
        sheet::Sheet,
        summary,
        table::{self, PointsRow, Sign},
    },
    view::View,
    words::{Words, say, status},
};
use itertools::Itertools;

/// GitHub drops a summary above 1 MiB.
const MOST_BYTES: usize = 1_000_000;
/// Markdown's own signs, and those of GitHub's formulas, mentions and emoji.
const MARKUP: &str = "\\`*_[]<>|~#&!$@:";
const SHORTEST_FENCE: usize = 3;

pub fn render(report: &Report, view: &View) -> String {
    fitted(MOST_BYTES, |room| match report.single() {
        Some(submission) => student(Sheet::new(view, report, submission), room),
        None => class(report, view, room),
    })
}

fn student(sheet: Sheet, room: Room) -> String {
    let words = sheet.view.words;
    let mut text = format!("## {}\n\n", status::total(words, sheet.submission));
    text += &fenced(&room.abridge(&all_notes(sheet)));
    for exercise in &sheet.submission.exercises {
        let title = status::exercise_title(words, exercise);
        text += &format!("### {}\n\n", escaped(title));
        text += &points_table(words, exercise);
        // Criteria that share a compile error have the same explanation.
        let explanations = exercise
            .criteria
            .iter()
            .map(|criterion| room.abridge(&explain(sheet, exercise, criterion)))
            .dedup();
        for explanation in explanations {
            text += &fenced(&explanation);
        }
    }
    text
}

fn points_table(words: Words, exercise: &ExerciseReport) -> String {
    let mut text = table_head(&table::headings(words));
    for PointsRow { points, texts } in PointsRow::all_of(words, exercise) {
        let [given, when, expected] = texts;
        text += &table_row(&[points, given, when, expected]);
    }
    let total = Sign::of_exercise(exercise).beside(words, exercise.score, exercise.max);
    text += &table_row(&[total, say!(words, "total"), String::new(), String::new()]);
    text + "\n"
}

fn class(report: &Report, view: &View, room: Room) -> String {
    let words = view.words;
    let mut page = view.page();
    summary::draw(&mut page, view, report);
    let mut text = format!("## {}\n\n", say!(words, "class"));
    text += &fenced(&room.abridge(&page));
    text += &table_head(&["name", "points", "status"].map(|key| say!(words, key)));
    for submission in &report.submissions {
        let points =
            Sign::of_submission(submission).beside(words, submission.score, submission.max);
        let status = match room {
            Room::NONE => String::new(),
            _ => status::status(words, submission),
        };
        text += &table_row(&[submission.name.clone(), points, status]);
    }
    text + "\n"
}

fn table_head(headings: &[String]) -> String {
    let rule = "|---".repeat(headings.len());
    format!("{}{rule}|\n", table_row(headings))
}

fn table_row(cells: &[String]) -> String {
    format!("| {} |\n", cells.iter().map(|it| escaped(it)).join(" | "))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in visible(text).chars() {
        if MARKUP.contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Puts the text in a code block, unless it is empty. The fence is longer than any run of backticks
/// in the text, so that no line can close it.
fn fenced(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(SHORTEST_FENCE.max(longest_run + 1));
    format!("{fence}text\n{text}\n{fence}\n\n")
}

#[cfg(test)]
mod tests {
    use super::fenced;

    #[test]
    fn a_fence_is_longer_than_any_within_it() {
        assert_eq!(fenced("a"), "```text\na\n```\n\n");
        assert_eq!(fenced("```"), "````text\n```\n````\n\n");
    }
}
