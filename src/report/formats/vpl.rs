//! What Moodle VPL reads from `vpl_execution`: comments, and one last line with the grade.
//!
//! ```text
//! <|--
//! -A title
//! >A line that is shown as it is
//! --|>
//! Grade :=>> 7.5
//! ```

use super::fit::{Room, fitted};
use crate::model::Points;
use crate::report::{
    text::{
        explanation::{all_notes, explain},
        line::visible,
        sheet::Sheet,
    },
    view::View,
    words::status::{criterion_score, total},
};
use std::ops::Range;

const MOST_BYTES: usize = 60_000;

pub fn render(sheet: Sheet) -> String {
    fitted(MOST_BYTES, |room| {
        comments(sheet, room) + &grade_line(sheet)
    })
}

fn comments(sheet: Sheet, room: Room) -> String {
    let words = sheet.view.words;
    let mut text = String::from("<|--\n");
    text += &title(&total(words, sheet.submission));
    text += &verbatim(&room.abridge(&all_notes(sheet)));
    for (exercise, criterion) in sheet.submission.decided_criteria() {
        text += &title(&criterion_score(words, exercise, criterion));
        text += &verbatim(&room.abridge(&explain(sheet, exercise, criterion)));
    }
    text + "--|>\n"
}

fn title(text: &str) -> String {
    format!("-{}\n", disarmed(&visible(text)))
}

fn verbatim(text: &str) -> String {
    let mut lines = String::new();
    for line in text.lines() {
        lines += &format!(">{}\n", disarmed(line));
    }
    lines
}

/// Breaks VPL's own marks, wherever in a line they stand.
fn disarmed(text: &str) -> String {
    text.replace(":=>>", ":=\\>>")
        .replace("<|--", "<|\\--")
        .replace("--|>", "--\\|>")
}

/// Returns the line with the grade. It is empty for a student who was not graded, since any number
/// would be taken for a grade.
fn grade_line(sheet: Sheet) -> String {
    let Some(score) = sheet.submission.score else {
        return String::new();
    };
    let max = sheet.submission.max;
    let scale = scale_of_activity(sheet.view).unwrap_or(Points::ZERO..max);
    format!("Grade :=>> {}\n", on_scale(score, max, scale))
}

/// Returns the lowest and highest grade, as the teacher set them in Moodle.
fn scale_of_activity(view: &View) -> Option<Range<Points>> {
    let lowest = points_from_environment(view, "VPL_GRADEMIN").unwrap_or_default();
    let highest = points_from_environment(view, "VPL_GRADEMAX")?;
    (lowest < highest).then_some(lowest..highest)
}

fn points_from_environment(view: &View, variable: &str) -> Option<Points> {
    view.environment.get(variable)?.trim().parse().ok()
}

/// Converts a score out of `max` to a grade on `scale`. Moodle shows two decimals, so a grade short
/// of the top has to be short by a hundredth.
fn on_scale(score: Points, max: Points, scale: Range<Points>) -> Points {
    let above_lowest = (scale.end - scale.start).share(score, max);
    let grade: Points = [scale.start, above_lowest].into_iter().sum();
    let shown = grade.hundredths_of(scale.end);
    if shown < grade.hundredths() {
        Points::from_hundredths(shown)
    } else {
        grade
    }
}

#[cfg(test)]
mod tests {
    use super::{Points, on_scale};

    fn from_2_to_10(score: usize, max: usize) -> String {
        let scale = Points::whole(2)..Points::whole(10);
        on_scale(Points::whole(score), Points::whole(max), scale).to_string()
    }

    #[test]
    fn a_score_is_stretched_over_the_scale_and_never_rounded_up_to_its_top() {
        assert_eq!(from_2_to_10(1, 2), "6.0");
        assert_eq!(from_2_to_10(9_999, 10_000), "9.99");
    }
}
