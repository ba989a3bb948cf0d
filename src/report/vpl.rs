//! What Moodle VPL reads from `vpl_execution`: comments, and one last line with the grade.

use super::{abridged, fitted, page::visible, terminal::Sheet, words::say};
use crate::model::Points;
use std::ops::Range;

const LIMIT: usize = 60_000;

/// Breaks VPL's own marks, wherever in a line they stand.
fn disarmed(text: &str) -> String {
    text.replace(":=>>", ":=\\>>")
        .replace("<|--", "<|\\--")
        .replace("--|>", "--\\|>")
}

/// Moodle shows two decimals, so a grade short of the top has to be short by a hundredth.
fn on_scale(score: Points, max: Points, scale: &Range<Points>) -> Points {
    let above_least = (scale.end - scale.start).share(score, max);
    let grade: Points = [scale.start, above_least].into_iter().sum();
    let shown = grade.hundredths_of(scale.end);
    if shown < grade.hundredths() {
        Points::from_hundredths(shown)
    } else {
        grade
    }
}

pub fn render(sheet: Sheet) -> String {
    let (words, submission) = (sheet.view.words, sheet.submission);
    let bound = |name: &str| {
        sheet
            .view
            .environment
            .get(name)
            .and_then(|value| value.trim().parse::<Points>().ok())
    };
    let most = bound("VPL_GRADEMAX");
    let least = bound("VPL_GRADEMIN").unwrap_or_default();
    let scale = most
        .filter(|most| *most > least)
        .map_or(Points::ZERO..submission.max, |most| least..most);
    let scaled = |score: Points| on_scale(score, submission.max, &scale);
    let grade = submission.score.map_or(String::new(), |score| {
        format!("Grade :=>> {}\n", scaled(score))
    });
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
