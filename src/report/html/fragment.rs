//! One student's tables and diffs, in fragments that other students may have in common.

use super::{markup::Markup, score_cell::ScoreCell};
use crate::model::{ExerciseReport, Result};
use crate::report::{
    text::{
        explanation::{all_notes, explain},
        page::Page,
        sheet::Sheet,
        table::{self, PointsRow},
        tone::Tone,
    },
    words::{Words, say, status::exercise_title},
};
use serde::Serialize;

/// The values of `fragment.html`.
#[derive(PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Fragment {
    /// An exercise's title, and the file that was graded for it.
    Heading { title: String, file: String },
    /// An exercise's points.
    Table {
        headings: [String; 4],
        rows: Vec<ScoredRow>,
        total: ScoreCell,
        total_label: String,
    },
    /// Notes or failures, drawn as for a terminal. Each line is its spans of text, with their
    /// tones.
    Lines { lines: Vec<Vec<(Tone, String)>> },
}

#[derive(PartialEq, Serialize)]
pub struct ScoredRow {
    score: ScoreCell,
    texts: [String; 3],
}

impl Fragment {
    pub fn render(&self) -> Result<Markup> {
        Markup::render("fragment.html", self)
    }
}

pub fn render_all(fragments: &[Fragment]) -> Result<Vec<Markup>> {
    fragments.iter().map(Fragment::render).collect()
}

/// Returns a student's notes, then each exercise's heading, table and explanations.
pub fn of_student(sheet: Sheet) -> Vec<Fragment> {
    let words = sheet.view.words;
    let mut fragments = Vec::new();
    if let Some(notes) = page_fragment(all_notes(sheet)) {
        fragments.push(notes);
    }
    for exercise in &sheet.submission.exercises {
        fragments.push(Fragment::Heading {
            title: exercise_title(words, exercise).into(),
            file: exercise.file.clone().unwrap_or_default(),
        });
        fragments.push(points_table(words, exercise));
        fragments.extend(explanations(sheet, exercise));
    }
    fragments
}

/// Returns a fragment for each criterion of which there is anything to say.
pub fn explanations(sheet: Sheet, exercise: &ExerciseReport) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    for criterion in exercise.criteria.iter() {
        fragments.push(page_fragment(explain(sheet, exercise, criterion)));
    }
    // Criteria that share a compile error have the same explanation.
    fragments.dedup();
    fragments.into_iter().flatten().collect()
}

/// Turns a page into a fragment, or `None` if the page is empty.
fn page_fragment(page: Page) -> Option<Fragment> {
    if page.lines.is_empty() {
        return None;
    }
    let lines = page.lines.into_iter().map(|line| line.spans).collect();
    Some(Fragment::Lines { lines })
}

fn points_table(words: Words, exercise: &ExerciseReport) -> Fragment {
    let mut rows = Vec::new();
    let text_rows = PointsRow::all_of(words, exercise);
    for (criterion, row) in exercise.criteria.iter().zip(text_rows) {
        rows.push(ScoredRow {
            score: ScoreCell::with_max(criterion.score, criterion.max),
            texts: row.texts,
        });
    }
    Fragment::Table {
        headings: table::headings(words),
        rows,
        total: ScoreCell::with_max(exercise.score, exercise.max),
        total_label: say!(words, "total"),
    }
}
