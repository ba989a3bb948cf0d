//! The points table of one exercise: its rows, which Markdown and HTML show too, and its drawing.
//!
//! comfy-table lays it out as plain text. Each line is then split at its bars, to be given tones.

use super::{
    line::{Line, visible},
    page::Page,
    tone::Tone,
};
use crate::model::{Criterion, CriterionReport, ExerciseReport, Points, SubmissionReport, Wording};
use crate::report::words::{Words, say};
use comfy_table::{
    ColumnConstraint, ContentArrangement, ContentLineStyle, LineStyle, Table, TableStyle, Width,
};
use itertools::Itertools;

const GREATEST_WIDTH: usize = 110;
/// How many columns hold text: Given, When and Expected.
const TEXT_COLUMNS: usize = 3;
/// A space on each side of a cell.
const PADDING: u16 = 2;
/// The line of the drawn table that holds its headings, under the top border.
const HEADINGS_LINE: usize = 1;

/// The sign beside a score, so that colour is never the only cue.
#[derive(Clone, Copy)]
pub struct Sign {
    pub symbol: char,
    pub tone: Tone,
}

impl Sign {
    const FULL: Sign = Sign::new('✓', Tone::Good);
    const ZERO: Sign = Sign::new('✗', Tone::Bad);
    const PARTIAL: Sign = Sign::new('~', Tone::Warning);
    const NOT_GRADED: Sign = Sign::new('?', Tone::Warning);
    const UNMARKED: Sign = Sign::new('○', Tone::Dim);
    const ALL: [Sign; 5] = [
        Sign::FULL,
        Sign::ZERO,
        Sign::PARTIAL,
        Sign::NOT_GRADED,
        Sign::UNMARKED,
    ];

    const fn new(symbol: char, tone: Tone) -> Sign {
        Sign { symbol, tone }
    }

    pub fn of_criterion(criterion: &CriterionReport) -> Sign {
        match criterion.score {
            None if criterion.manual => Sign::UNMARKED,
            // A gate of no points may fail.
            Some(score) if score == criterion.max && !criterion.is_full() => Sign::ZERO,
            score => Sign::of(score, criterion.max),
        }
    }

    pub fn of_exercise(exercise: &ExerciseReport) -> Sign {
        let mut open = exercise.criteria.iter().filter(|it| it.score.is_none());
        match exercise.score {
            None if open.all(|it| it.manual) => Sign::UNMARKED,
            score => Sign::of(score, exercise.max),
        }
    }

    pub fn of_submission(submission: &SubmissionReport) -> Sign {
        match submission.score {
            None if !submission.is_ungraded() => Sign::UNMARKED,
            score => Sign::of(score, submission.max),
        }
    }

    fn of(score: Option<Points>, max: Points) -> Sign {
        match score {
            Some(score) if score >= max => Sign::FULL,
            Some(Points::ZERO) => Sign::ZERO,
            Some(_) => Sign::PARTIAL,
            None => Sign::NOT_GRADED,
        }
    }

    /// Formats a score with this sign: `~ 3.0/4.0`, or `? –/4.0` if there is none.
    pub fn beside(self, words: Words, score: Option<Points>, max: Points) -> String {
        let score = score.map_or("–".into(), |score| words.points(score));
        format!("{} {score}/{}", self.symbol, words.points(max))
    }
}

pub fn headings(words: Words) -> [String; 4] {
    ["points", "given", "when", "then"].map(|key| say!(words, key))
}

/// One criterion's row.
pub struct PointsRow {
    pub points: String,
    pub texts: [String; TEXT_COLUMNS],
}

impl PointsRow {
    /// Returns the rows of a graded exercise.
    pub fn all_of(words: Words, exercise: &ExerciseReport) -> Vec<PointsRow> {
        let mut rows = Vec::new();
        for criterion in exercise.criteria.iter() {
            let case_count = criterion.cases.len();
            rows.push(PointsRow {
                points: Sign::of_criterion(criterion).beside(words, criterion.score, criterion.max),
                texts: texts(words, &criterion.id, &criterion.wording, case_count),
            });
        }
        rows
    }

    /// Returns a criterion's row in a rubric, which has no score yet.
    pub fn of_rubric(words: Words, criterion: &Criterion, case_count: usize) -> PointsRow {
        PointsRow {
            points: words.points(criterion.points),
            texts: texts(words, &criterion.id, &criterion.wording, case_count),
        }
    }
}

/// Returns the cells Given, When and Expected, with a stock phrase for each that the author left
/// out.
fn texts(words: Words, id: &str, wording: &Wording, case_count: usize) -> [String; TEXT_COLUMNS] {
    let given = words.text(&wording.given).unwrap_or(id).into();
    let when = match words.text(&wording.when) {
        Some(text) => text.into(),
        // Only a manual criterion has no cases.
        None if case_count == 0 => say!(words, "teacher-marks"),
        None if wording.only_rules => say!(words, "source-is-read"),
        None => say!(words, "cases-run", count = case_count),
    };
    let expected = match words.text(&wording.expected) {
        Some(text) => text.into(),
        None if case_count == 0 => say!(words, "teachers-judgement"),
        None if wording.only_rules => say!(words, "rules-kept"),
        None => say!(words, "as-expected"),
    };
    [given, when, expected]
}

pub fn draw(page: &mut Page, words: Words, rows: &[PointsRow], total: String) {
    let mut table = Table::new();
    table.load_style(borders());
    table.set_content_arrangement(ContentArrangement::Dynamic);
    table.set_width(page.width.min(GREATEST_WIDTH) as u16);
    table.set_header(headings(words));
    table.set_constraints(column_widths(rows, page.width));
    for row in rows {
        let mut cells = vec![row.points.clone()];
        for text in &row.texts {
            cells.push(visible(&text.split_whitespace().join(" ")));
        }
        table.add_row(cells);
    }
    table.add_row([total, say!(words, "total"), String::new(), String::new()]);
    for (line_index, text) in table.lines().enumerate() {
        page.push(with_tones(line_index, &text));
    }
}

fn borders() -> TableStyle {
    let rule = LineStyle::new('├', '─', '┼', '┤');
    let sides = ContentLineStyle::new('│', '│', '│');
    TableStyle::new()
        .top_border(LineStyle::new('┌', '─', '┬', '┐'))
        .header_lines(sides)
        .header_separator(rule)
        .content_lines(sides)
        .row_separator(rule)
        .bottom_border(LineStyle::new('└', '─', '┴', '┘'))
}

/// Makes each text column at least as wide as its longest word, so that a function's name is not
/// broken in two. No column may claim more than three tenths of the page that way.
fn column_widths(rows: &[PointsRow], page_width: usize) -> Vec<ColumnConstraint> {
    let mut constraints = vec![ColumnConstraint::ContentWidth];
    for column in 0..TEXT_COLUMNS {
        let longest_word = rows
            .iter()
            .flat_map(|row| row.texts[column].split_whitespace())
            .map(|word| word.chars().count())
            .max()
            .unwrap_or(0);
        let least = longest_word.min(page_width * 3 / 10) as u16 + PADDING;
        constraints.push(ColumnConstraint::LowerBoundary(Width::Fixed(least)));
    }
    constraints
}

/// Colours one line of the drawn table: its borders, its headings and its points.
fn with_tones(line_index: usize, text: &str) -> Line {
    let mut cells = text.split('│');
    // A rule has no bars, so this is the whole of it. In any other line it is empty.
    let mut line = Line::of(Tone::Dim, cells.next().unwrap_or(""));
    for (column, cell) in cells.enumerate() {
        let tone = if line_index == HEADINGS_LINE {
            Tone::Strong
        } else if column == 0 {
            tone_of_points(cell)
        } else {
            Tone::Plain
        };
        line = line.and(Tone::Dim, "│").and(tone, cell);
    }
    line
}

fn tone_of_points(cell: &str) -> Tone {
    for sign in Sign::ALL {
        if cell.trim_start().starts_with(sign.symbol) {
            return sign.tone;
        }
    }
    Tone::Plain
}
