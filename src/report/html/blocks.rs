//! The explanations of an exercise's failures. They are drawn as for a terminal, but their
//! sentences are left for the browser to wrap.

use super::{audience::Audience, markup::Markup};
use crate::model::{ExerciseReport, Result};
use crate::report::text::{
    explanation::explain,
    line::{Flow, Line},
    sheet::Sheet,
    tone::Tone,
};
use serde::Serialize;

/// The values of `blocks.html`.
#[derive(Serialize)]
struct Blocks<'a> {
    blocks: Vec<Block<'a>>,
}

/// A sentence, or a run of lines that keep their columns.
#[derive(Serialize)]
struct Block<'a> {
    flow: Flow,
    lines: Vec<&'a [(Tone, String)]>,
}

pub fn explanations(
    sheet: Sheet,
    exercise: &ExerciseReport,
    audience: Audience,
) -> Result<Vec<Markup>> {
    let mut pages = Vec::new();
    for criterion in exercise.criteria.iter() {
        // To the teacher, an empty box says that a criterion is still to be marked.
        if !(criterion.is_unmarked() && sheet.is_the_teachers) {
            pages.push(explain(sheet, exercise, criterion).lines);
        }
    }
    // Criteria that share a compile error have the same explanation.
    pages.dedup();
    let mut lines = pages.concat();
    lines.retain(|line| !line.spans.is_empty());

    let mut pieces = Vec::new();
    // A command names its student, so it is kept apart from what others may share.
    for piece in lines.chunk_by(|a, b| a.flow != Flow::Command && b.flow != Flow::Command) {
        let markup = Markup::render(sheet.view.words, "blocks.html", &blocks_of(piece))?;
        pieces.push(match piece[0].flow {
            Flow::Command => markup,
            Flow::Fixed | Flow::Prose => audience.share(markup),
        });
    }
    Ok(pieces)
}

fn blocks_of(lines: &[Line]) -> Blocks<'_> {
    let runs = lines.chunk_by(|a, b| a.flow == Flow::Fixed && b.flow == Flow::Fixed);
    let blocks = runs.map(|run| Block {
        flow: run[0].flow,
        lines: run.iter().map(|line| &line.spans[..]).collect(),
    });
    Blocks {
        blocks: blocks.collect(),
    }
}
