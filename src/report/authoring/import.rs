//! What `import` has brought along, and what it has not.

use crate::model::Points;
use crate::pack::import::Remark;
use crate::report::text::{line::Line, page::Page, tone::Tone};
use serde::Serialize;

#[derive(Default)]
pub struct Imports {
    pub imported: Vec<Imported>,
    pub not_imported: Vec<Remark>,
}

#[derive(Serialize)]
pub struct Imported {
    pub id: String,
    pub source: String,
    pub cases: usize,
    pub points: Points,
    /// Its path in `reference/`.
    pub reference: Option<String>,
    pub left_out: Vec<Remark>,
    pub notes: Vec<Remark>,
}

impl Imports {
    pub fn is_complete(&self) -> bool {
        self.not_imported.is_empty() && self.partial_count() == 0
    }

    fn partial_count(&self) -> usize {
        self.imported
            .iter()
            .filter(|it| !it.left_out.is_empty())
            .count()
    }

    pub fn draw(&self, page: &mut Page, pack: &str) {
        for exercise in &self.imported {
            draw_exercise(page, exercise);
        }
        for remark in &self.not_imported {
            let text = format!("{}: {}", remark.file, remark.reason);
            page.push(Line::of(Tone::Bad, "✗ ").and(Tone::Plain, text));
        }
        page.gap();
        let count = self.imported.len();
        let mut summary = format!("Imported {count} of {}", count + self.not_imported.len());
        if self.partial_count() > 0 {
            summary += &format!(", {} with something left out", self.partial_count());
        }
        summary.push('.');
        page.say(Tone::Plain, &summary);
        if count > 0 {
            page.push(
                Line::of(Tone::Dim, "Next: ")
                    .and(Tone::Plain, format!("gabarito check --pack {pack}")),
            );
        }
    }
}

fn draw_exercise(page: &mut Page, exercise: &Imported) {
    let mark = if exercise.left_out.is_empty() {
        Line::of(Tone::Good, "✓ ")
    } else {
        Line::of(Tone::Warning, "~ ")
    };
    let Imported {
        cases,
        points,
        source,
        ..
    } = exercise;
    let noun = if *cases == 1 { "case" } else { "cases" };
    let details = format!(" · {cases} {noun}, {points} points, from {source}");
    page.push(mark.and(Tone::Strong, &exercise.id).and(Tone::Dim, details));
    for remark in &exercise.left_out {
        draw_remark(
            page,
            Line::of(Tone::Warning, "  left out: "),
            remark,
            source,
        );
    }
    for remark in &exercise.notes {
        draw_remark(page, Line::of(Tone::Dim, "  note: "), remark, source);
    }
}

/// The line is not wrapped, which would break its path.
fn draw_remark(page: &mut Page, mut line: Line, remark: &Remark, source: &str) {
    if remark.file != source {
        line = line.and(Tone::Plain, format!("{}: ", remark.file));
    }
    page.push(line.and(Tone::Plain, &remark.reason));
}
