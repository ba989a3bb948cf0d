//! What Moodle VPL reads from `vpl_execution`: comments, and one last line with the grade.

use super::{abridged, fitted, page::visible, terminal::Sheet, words::say};
use crate::model::*;

const LIMIT: usize = 60_000;

/// Breaks VPL's own marks, wherever in a line they stand.
fn disarmed(text: &str) -> String {
    text.replace(":=>>", ":=\\>>").replace("<|--", "<|\\--").replace("--|>", "--\\|>")
}

pub fn render(sheet: Sheet) -> String {
    let (words, submission) = (sheet.view.words, sheet.submission);
    let bound = |name: &str| {
        sheet.view.environment.get(name).and_then(|value| value.trim().parse::<Points>().ok())
    };
    let least = bound("VPL_GRADEMIN").unwrap_or_default();
    let scaled = |score| {
        bound("VPL_GRADEMAX").filter(|most| *most > least).map_or(score, |most| {
            [least, (most - least).share(score, submission.max)].into_iter().sum()
        })
    };
    let grade =
        submission.score.map_or(String::new(), |score| format!("Grade :=>> {}\n", scaled(score)));
    fitted(LIMIT, |room| {
        let verbatim = |page| {
            abridged(&page, room)
                .lines()
                .map(|line| format!(">{}\n", disarmed(line)))
                .collect::<String>()
        };
        let mut text = format!(
            "<|--\n-{}: {}\n{}",
            say!(words, "total"),
            words.score(submission.score, submission.max),
            verbatim(sheet.all_notes())
        );
        for (exercise, criterion) in submission.criteria() {
            let title = disarmed(&visible(&format!("{}/{}", exercise.id, criterion.id)));
            text += &format!(
                "-{title}: {}\n{}",
                words.score(criterion.score, criterion.max),
                verbatim(sheet.explain(exercise, criterion))
            );
        }
        format!("{text}--|>\n{grade}")
    })
}
