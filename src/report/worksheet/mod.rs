//! Fills in a teacher's own Moodle worksheet or Canvas gradebook. Every other byte of it is kept.

mod grid;
mod layouts;
mod matching;

use super::{View, gradebook, page::escape_html};
use crate::model::{Report, SubmissionReport, text::Decoded};
use grid::{Grid, number, split};
use layouts::{canvas, moodle};
use matching::{Matching, matching};
use std::{collections::BTreeSet, ops::Range};

struct Row {
    at: usize,
    id: String,
    /// The id's whole cell, such as `Participant 12`.
    label: String,
    name: String,
    /// Empty unless the assignment is done in teams.
    group: String,
    /// As written, since it also shows the decimal sign.
    max: String,
}

pub struct Worksheet {
    grid: Grid,
    rows: Vec<Row>,
    grade: usize,
    feedback: Option<usize>,
}

struct Edit {
    range: Range<usize>,
    text: String,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    pub is_scaled: bool,
    pub only_in_worksheet: Vec<String>,
    pub only_in_class: Vec<String>,
    /// Each submission and row that have one id and different names.
    pub conflicts: Vec<String>,
}

impl Worksheet {
    /// `column` picks the grade's column; else, in a Canvas gradebook, one of the `titles` may.
    pub fn parse(
        bytes: &[u8],
        column: Option<&str>,
        titles: &[String],
    ) -> Result<Worksheet, String> {
        if bytes.starts_with(b"PK") || bytes.starts_with(b"\xd0\xcf") {
            return Err("it is a workbook; save it as CSV".into());
        }
        let mut cause = None;
        for separator in [',', ';', '\t', '|'] {
            let file = Decoded::new(bytes);
            let grid = Grid {
                rows: split(&file.text, separator),
                file,
                separator,
            };
            let headers = (0..grid.rows.len().min(40))
                .filter(|&row| grid.find(row, |cell| !cell.is_empty()).len() >= 3);
            match headers.into_iter().find_map(|header| {
                moodle(&grid, header, column).or_else(|| canvas(&grid, header, column, titles))
            }) {
                Some(Ok((rows, grade, feedback))) => {
                    return Ok(Worksheet {
                        grid,
                        rows,
                        grade,
                        feedback,
                    });
                }
                Some(Err(problem)) => cause = cause.or(Some(problem)),
                None => {}
            }
        }
        Err(cause.unwrap_or("it is neither a Moodle grading worksheet (rows such as `Participant 123`) nor a Canvas gradebook (an `ID` column)".into()))
    }

    pub fn fill(&self, report: &Report, view: &View) -> Filled {
        let submissions = &report.submissions;
        let Matching {
            rows: places,
            conflicts,
        } = matching(&self.rows, submissions);
        let mut edits = Vec::new();
        let mut count = 0;
        let mut only_in_class = Vec::new();
        for (submission, rows) in submissions.iter().zip(&places) {
            for row in rows.iter().map(|&row| &self.rows[row]) {
                let grade = self.grade_text(submission, row);
                count += usize::from(grade.is_some());
                let mut cells = Vec::from_iter(grade.map(|grade| (self.grade, grade)));
                cells.extend(
                    self.feedback
                        .map(|column| (column, comment(view, submission))),
                );
                edits.extend(self.edits(row, cells));
            }
            if rows.is_empty() {
                only_in_class.push(submission.name.clone());
            }
        }
        let matched: BTreeSet<usize> = places.into_iter().flatten().collect();
        let unmatched = (0..self.rows.len()).filter(|row| !matched.contains(row));
        let conflicts = conflicts.into_iter().map(|(submission, row)| {
            format!(
                "{} was handed in by {}",
                self.rows[row].title(),
                submissions[submission].name
            )
        });
        Filled {
            bytes: self.edited(edits),
            count,
            is_scaled: self.rows.iter().all(|row| !row.max.is_empty()),
            only_in_worksheet: unmatched.map(|row| self.rows[row].title()).collect(),
            only_in_class,
            conflicts: conflicts.collect(),
        }
    }

    fn grade_text(&self, submission: &SubmissionReport, row: &Row) -> Option<String> {
        let max = number(&row.max).unwrap_or(submission.max);
        let hundredths = max
            .share(submission.score?, submission.max)
            .hundredths_of(max);
        let usual_sign = if self.grid.separator == ';' { ',' } else { '.' };
        let sign = row
            .max
            .chars()
            .rfind(|c| ".,".contains(*c))
            .unwrap_or(usual_sign);
        Some(format!("{}{sign}{:02}", hundredths / 100, hundredths % 100))
    }

    /// What to write where, to put each text in its column of the row.
    fn edits(&self, row: &Row, mut cells: Vec<(usize, String)>) -> Vec<Edit> {
        let grid = &self.grid;
        let places = &grid.rows[row.at];
        let end = places.last().map_or(0, |last| last.end);
        let mut present = places.len();
        let mut edits = Vec::new();
        cells.sort();
        for (column, mut text) in cells {
            let range = places.get(column).cloned().unwrap_or(end..end);
            let was_quoted = grid.file.text[range.clone()].starts_with('"');
            if was_quoted || text.contains([grid.separator, '"', ' ']) {
                text = format!("\"{}\"", text.replace('"', "\"\""));
            }
            // A spreadsheet may have dropped the empty cells at the end of a row.
            let padding = grid
                .separator
                .to_string()
                .repeat((column + 1).saturating_sub(present));
            present = present.max(column + 1);
            edits.push(Edit {
                range,
                text: padding + &text,
            });
        }
        edits
    }

    fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        let file = &self.grid.file;
        let mut text = String::new();
        let mut copied = 0;
        edits.sort_by_key(|edit| edit.range.start);
        for edit in edits {
            text += &file.text[copied..edit.range.start];
            text += &edit.text;
            copied = edit.range.end;
        }
        file.encode(&(text + &file.text[copied..]))
    }
}

impl Row {
    fn title(&self) -> String {
        format!("{} ({})", self.name, self.id)
    }
}

/// Moodle shows this cell as HTML.
fn comment(view: &View, submission: &SubmissionReport) -> String {
    let lost = submission
        .criteria()
        .filter(|(_, criterion)| !criterion.is_full());
    let lost = lost.map(|(exercise, criterion)| {
        format!(
            "{}/{}: {}",
            exercise.id,
            criterion.id,
            view.words.score(criterion.score, criterion.max)
        )
    });
    let text = match submission.score {
        Some(_) => [view.words.score(submission.score, submission.max)]
            .into_iter()
            .chain(lost)
            .collect::<Vec<_>>()
            .join(" | "),
        None => gradebook::status(view, submission),
    };
    gradebook::inert(&escape_html(&text))
}
