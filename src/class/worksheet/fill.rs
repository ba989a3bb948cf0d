//! A teacher's worksheet: recognising it, and writing a class's grades into it.

use super::{
    canvas,
    filled::FilledWorksheet,
    grid::{Grid, number},
    layout::{StudentRow, WorksheetLayout},
    matching::{Matching, match_rows},
    moodle,
    status::lateness_in,
};
use crate::model::{PlatformLateness, SubmissionReport};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// How `.xlsx` and `.ods` files start, and how `.xls` files do.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK", b"\xd0\xcf"];
/// A teacher may have put a title or notes above the header.
const ROWS_SEARCHED_FOR_HEADER: usize = 40;
const FEWEST_HEADINGS: usize = 3;
const UNRECOGNISED: &str = "it is neither a Moodle grading worksheet (rows such as \
    `Participant 123`) nor a Canvas gradebook (an `ID` column)";

pub struct Worksheet {
    grid: Grid,
    layout: WorksheetLayout,
}

impl Worksheet {
    /// Recognises a worksheet, or says why the file cannot be filled in. `wanted_column` is the
    /// heading that the teacher gave for the grades. Without it, the exercises' `titles` choose
    /// among the assignments of a Canvas gradebook.
    pub fn parse(
        bytes: &[u8],
        wanted_column: Option<&str>,
        titles: &[String],
    ) -> Result<Worksheet, String> {
        if WORKBOOK_STARTS.iter().any(|start| bytes.starts_with(start)) {
            return Err("it is a workbook; save it as CSV".into());
        }
        let mut first_error = None;
        for separator in SEPARATORS {
            let grid = Grid::new(bytes, separator);
            match find_layout(&grid, wanted_column, titles) {
                Ok(Some(layout)) => return Ok(Worksheet { grid, layout }),
                Ok(None) => {}
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or(UNRECOGNISED.into()))
    }

    /// Notes in each submission what its rows say of its lateness.
    pub fn note_lateness(&self, submissions: &mut [SubmissionReport]) {
        let students = &self.layout.students;
        let matching = match_rows(students, submissions);
        for (submission, rows) in submissions.iter_mut().zip(&matching.rows) {
            let statuses = rows
                .iter()
                .filter_map(|&row| students[row].status.as_deref());
            let readings = Vec::from_iter(statuses.clone().map(lateness_in).dedup());
            submission.platform_lateness = match &readings[..] {
                [] => None,
                [only] => Some(only.clone()),
                // The members of a team may have different extensions.
                _ => Some(PlatformLateness::Unread {
                    status: statuses.unique().join(" / "),
                }),
            };
        }
    }

    /// Writes each submission's grade into its rows. `comment` words the feedback for a student,
    /// where the worksheet has a column for it.
    pub fn fill(
        &self,
        submissions: &[SubmissionReport],
        comment: impl Fn(&SubmissionReport) -> String,
    ) -> FilledWorksheet {
        let students = &self.layout.students;
        let matching = match_rows(students, submissions);
        let mut edits = Vec::new();
        let mut grades = 0;
        let mut replaced = Vec::new();
        for (submission, rows) in submissions.iter().zip(&matching.rows) {
            for student in rows.iter().map(|&row| &students[row]) {
                let mut texts = BTreeMap::new();
                if let Some(grade) = self.grade(submission, student) {
                    texts.insert(self.layout.grade_column, grade);
                    grades += 1;
                }
                if let Some(column) = self.layout.feedback_column
                    && !submission.is_unmarked()
                {
                    texts.insert(column, comment(submission));
                }
                for (&column, text) in &texts {
                    replaced.extend(self.replacement(student, column, text));
                }
                edits.extend(self.grid.edits(student.grid_row, texts));
            }
        }
        FilledWorksheet {
            bytes: self.grid.edited(edits),
            grades,
            is_scaled: students.iter().all(|student| student.max.is_some()),
            only_in_worksheet: rows_left_over(students, &matching),
            only_in_class: submissions_left_over(submissions, &matching),
            clashes: clashes(students, submissions, &matching),
            replaced,
        }
    }

    /// Says what the cell held, unless it was empty or held the same.
    fn replacement(&self, student: &StudentRow, column: usize, new: &str) -> Option<String> {
        let old = self.grid.cell(student.grid_row, column);
        let is_the_same_number = number(&old).is_some() && number(&old) == number(new);
        if old.is_empty() || old == new || is_the_same_number {
            return None;
        }
        let who = student.title();
        if column == self.layout.grade_column {
            return Some(format!("{who} already had the grade {old}, now {new}"));
        }
        Some(format!("{who} already had a comment, now replaced: {old}"))
    }

    /// Formats the score on the worksheet's scale, with two decimals. Returns `None` for a student
    /// who was not graded.
    fn grade(&self, submission: &SubmissionReport, student: &StudentRow) -> Option<String> {
        let worksheet_max = student.max.as_deref().and_then(number);
        let max = worksheet_max.unwrap_or(submission.max);
        let scaled = max.share(submission.score?, submission.max);
        let hundredths = scaled.hundredths_of(max);
        let sign = self.decimal_sign(student);
        Some(format!("{}{sign}{:02}", hundredths / 100, hundredths % 100))
    }

    /// Returns the decimal sign of the maximum grade, or else the one that goes with the file's
    /// separator.
    fn decimal_sign(&self, student: &StudentRow) -> char {
        let max = student.max.as_deref();
        match max.and_then(|max| max.chars().rfind(|c| matches!(c, '.' | ','))) {
            Some(sign) => sign,
            None if self.grid.separator == ';' => ',',
            None => '.',
        }
    }
}

/// Reads the layout under the first row that is either platform's header.
fn find_layout(
    grid: &Grid,
    wanted_column: Option<&str>,
    titles: &[String],
) -> Result<Option<WorksheetLayout>, String> {
    for row in grid.rows().take(ROWS_SEARCHED_FOR_HEADER) {
        if grid.find_normalised(row, |cell| !cell.is_empty()).len() < FEWEST_HEADINGS {
            continue;
        }
        if let Some(layout) = moodle::layout(grid, row, wanted_column)? {
            return Ok(Some(layout));
        }
        if let Some(layout) = canvas::layout(grid, row, wanted_column, titles)? {
            return Ok(Some(layout));
        }
    }
    Ok(None)
}

fn rows_left_over(students: &[StudentRow], matching: &Matching) -> Vec<String> {
    let matched: BTreeSet<&usize> = matching.rows.iter().flatten().collect();
    (0..students.len())
        .filter(|row| !matched.contains(row))
        .map(|row| students[row].title())
        .collect()
}

fn submissions_left_over(submissions: &[SubmissionReport], matching: &Matching) -> Vec<String> {
    submissions
        .iter()
        .zip(&matching.rows)
        .filter(|(_, rows)| rows.is_empty())
        .map(|(submission, _)| submission.name.clone())
        .collect()
}

fn clashes(
    students: &[StudentRow],
    submissions: &[SubmissionReport],
    matching: &Matching,
) -> Vec<String> {
    let mut sentences = Vec::new();
    for clash in &matching.clashes {
        let listed = students[clash.row].title();
        let name = &submissions[clash.submission].name;
        sentences.push(format!("{listed} was handed in by {name}"));
    }
    sentences
}
