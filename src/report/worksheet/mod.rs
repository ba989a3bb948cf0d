//! Fills in a teacher's own Moodle worksheet or Canvas gradebook. Every other byte of it is kept.

mod grid;
mod layouts;

use super::{View, gradebook, page::escape_html};
use crate::model::{
    text::{Decoded, fold},
    *,
};
use grid::{Grid, number, split};
use layouts::{canvas, moodle};
use std::ops::Range;

struct Row {
    at: usize,
    id: String,
    name: String,
    /// As written, since it also shows the decimal sign.
    max: String,
}

pub struct Worksheet {
    grid: Grid,
    rows: Vec<Row>,
    grade: usize,
    feedback: Option<usize>,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    pub is_scaled: bool,
    pub only_in_worksheet: Vec<String>,
    pub only_in_class: Vec<String>,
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
            let grid = Grid { rows: split(&file.text, separator), file, separator };
            let headers = (0..grid.rows.len().min(40))
                .filter(|&row| grid.find(row, |cell| !cell.is_empty()).len() >= 3);
            match headers.into_iter().find_map(|header| {
                moodle(&grid, header, column).or_else(|| canvas(&grid, header, column, titles))
            }) {
                Some(Ok((rows, grade, feedback))) => {
                    return Ok(Worksheet { grid, rows, grade, feedback });
                }
                Some(Err(problem)) => cause = cause.or(Some(problem)),
                None => {}
            }
        }
        Err(cause.unwrap_or("it is neither a Moodle grading worksheet (rows such as `Participant 123`) nor a Canvas gradebook (an `ID` column)".into()))
    }

    pub fn fill(&self, report: &Report, view: &View) -> Filled {
        let grid = &self.grid;
        let plain = |name: &str| {
            let mut words: Vec<String> = fold(name)
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect();
            words.sort();
            words
        };
        let names: Vec<_> = self.rows.iter().map(|row| plain(&row.name)).collect();
        let row_of = |submission: &SubmissionReport| {
            let name = plain(&submission.name);
            let is_theirs = |at: &usize| {
                submission.id.as_ref().map_or(names[*at] == name, |id| self.rows[*at].id == *id)
            };
            <[usize; 1]>::try_from((0..self.rows.len()).filter(is_theirs).collect::<Vec<_>>())
                .ok()
                .map(|[at]| at)
        };
        let places: Vec<Option<usize>> = report.submissions.iter().map(row_of).collect();
        // Namesakes are never guessed between.
        let is_sole =
            |place: &usize| places.iter().filter(|other| **other == Some(*place)).count() == 1;
        let places: Vec<Option<usize>> = places.iter().map(|place| place.filter(is_sole)).collect();

        let (mut edits, mut count): (Vec<(Range<usize>, String)>, _) = (Vec::new(), 0);
        for (submission, row) in report
            .submissions
            .iter()
            .zip(&places)
            .filter_map(|(submission, place)| Some((submission, &self.rows[(*place)?])))
        {
            let grade = submission.score.map(|score| {
                let scaled = number(&row.max).map_or(score, |max| max.share(score, submission.max));
                let sign = row
                    .max
                    .chars()
                    .rfind(|c| ".,".contains(*c))
                    .unwrap_or(if grid.separator == ';' { ',' } else { '.' });
                format!("{}{sign}{:02}", scaled.hundredths() / 100, scaled.hundredths() % 100)
            });
            count += usize::from(grade.is_some());
            let mut cells =
                vec![(Some(self.grade), grade), (self.feedback, Some(comment(view, submission)))];
            cells.sort();
            let mut present = grid.rows[row.at].len();
            for (column, text) in cells.into_iter().filter_map(|(column, text)| column.zip(text)) {
                let end = grid.rows[row.at].last().map_or(0, |last| last.end);
                let range = grid.rows[row.at].get(column).cloned().unwrap_or(end..end);
                let needs_quotes = text.contains([grid.separator, '"', ' '])
                    || grid.file.text[range.clone()].starts_with('"');
                // A spreadsheet may have dropped the empty cells at the end of a row.
                let padding =
                    grid.separator.to_string().repeat((column + 1).saturating_sub(present));
                present = present.max(column + 1);
                edits.push((
                    range,
                    padding
                        + &if needs_quotes {
                            format!("\"{}\"", text.replace('"', "\"\""))
                        } else {
                            text
                        },
                ));
            }
        }
        edits.sort_by_key(|(range, _)| range.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in edits {
            text += &grid.file.text[copied..range.start];
            text += &new;
            copied = range.end;
        }
        let unmatched = self.rows.iter().enumerate().filter(|(at, _)| !places.contains(&Some(*at)));
        let unplaced = report.submissions.iter().zip(&places).filter(|(_, place)| place.is_none());
        Filled {
            bytes: grid.file.encode(&(text + &grid.file.text[copied..])),
            count,
            is_scaled: self.rows.iter().all(|row| !row.max.is_empty()),
            only_in_worksheet: unmatched
                .map(|(_, row)| format!("{} ({})", row.name, row.id))
                .collect(),
            only_in_class: unplaced.map(|(submission, _)| submission.name.clone()).collect(),
        }
    }
}

/// Moodle shows this cell as HTML.
fn comment(view: &View, submission: &SubmissionReport) -> String {
    let lost = submission.criteria().filter(|(_, criterion)| !criterion.is_full());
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
