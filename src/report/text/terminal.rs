//! A report as text: what `grade` and `diff` print, and what a student is handed back.
//!
//! Each exercise has its table, then the first failure of each criterion. A full view, which `diff`
//! asks for, has every failure and no table.

use super::{
    comments::draw_comments,
    explanation::{Explanation, draw_notes, draw_sentences},
    line::Line,
    page::Page,
    sheet::Sheet,
    summary,
    table::{self, PointsRow, Sign},
    tone::Tone,
};
use crate::model::{ExerciseReport, PackInfo, Report, SubmissionReport, Verdict};
use crate::report::{
    view::View,
    words::{Words, marking::late_sentences, say, status},
};

/// Draws one student's results, or a class's summary.
pub fn render(report: &Report, view: &View) -> Page {
    let mut page = view.page();
    pack_line(&mut page, view, &report.pack);
    match report.single() {
        Some(submission) => draw_student(&mut page, Sheet::new(view, report, submission)),
        None => summary::draw(&mut page, view, report),
    }
    page
}

/// Returns the text to hand back to a student. It never reveals a hidden case, even if the report
/// does.
pub fn handout(view: &View, pack: &PackInfo, submission: &SubmissionReport) -> String {
    let mut submission = submission.clone();
    submission.hide();
    let sheet = Sheet {
        view,
        pack,
        submission: &submission,
        is_the_teachers: false,
    };
    let mut page = view.page();
    page.say(Tone::Strong, &submission.name);
    draw_student(&mut page, sheet);
    page.text()
}

/// Names the pack and the seed, so that nobody is graded by the wrong ones unawares.
pub fn pack_line(page: &mut Page, view: &View, pack: &PackInfo) {
    let mut parts = Vec::new();
    if let Some(path) = &pack.path {
        parts.push(say!(view.words, "pack", path = path));
    } else if !pack.none {
        parts.push(say!(view.words, "bundled-pack"));
    }
    if let Some(seed) = pack.seed {
        parts.push(say!(view.words, "seed", seed = seed));
    }
    if !parts.is_empty() {
        page.say(Tone::Dim, &parts.join(" · "));
    }
}

fn draw_student(page: &mut Page, sheet: Sheet) {
    let words = sheet.view.words;
    let submission = sheet.submission;
    draw_notes(page, words, &submission.notes);
    for exercise in &submission.exercises {
        page.gap();
        draw_title(page, words, exercise);
        if !sheet.view.full {
            let total = Sign::of_exercise(exercise).beside(words, exercise.score, exercise.max);
            table::draw(page, words, &PointsRow::all_of(words, exercise), total);
        }
        draw_notes(page, words, &exercise.notes);
        draw_failures(page, sheet, exercise);
    }
    draw_comments(page, words, submission);
    page.gap();
    draw_sentences(page, words, &late_sentences(words, submission));
    if !submission.absent.is_empty() {
        let exercises = submission.absent.join(", ");
        page.say(Tone::Dim, &say!(words, "absent", exercises = exercises));
    }
    page.push(last_line(sheet));
}

fn draw_title(page: &mut Page, words: Words, exercise: &ExerciseReport) {
    let title = Line::of(Tone::Strong, status::exercise_title(words, exercise));
    match &exercise.file {
        Some(file) => page.prose(title.and(Tone::Dim, " · "), Tone::Dim, file),
        None => page.push(title),
    }
}

fn draw_failures(page: &mut Page, sheet: Sheet, exercise: &ExerciseReport) {
    let mut last_told = None;
    for criterion in exercise.criteria.iter() {
        let explanation = Explanation {
            sheet,
            exercise,
            criterion,
        };
        // A compile error is the same for every criterion, and is told once.
        if let Some(failure) = &criterion.failure
            && last_told != Some(failure)
        {
            explanation.draw_general_failure(page);
            last_told = Some(failure);
        }
        explanation.draw_cases(page);
    }
}

/// Returns the closing line: `Total: 3.0 of 4.0  (40 of 51 cases passed)`.
fn last_line(sheet: Sheet) -> Line {
    let words = sheet.view.words;
    let submission = sheet.submission;
    let tone = Sign::of_submission(submission).tone;
    let total = Line::of(tone, status::total(words, submission));
    // For a student who was not graded, "0 of 51 passed" would read as a zero.
    if submission.automatic_score().is_none() {
        return total;
    }
    let cases = cases_passed(words, submission);
    if sheet.view.full {
        return Line::of(tone, cases);
    }
    total.and(Tone::Dim, format!("  ({cases})"))
}

fn cases_passed(words: Words, submission: &SubmissionReport) -> String {
    let mut passed = 0;
    let mut counted = 0;
    for (_, criterion) in submission.criteria() {
        passed += criterion.count(Verdict::Pass);
        counted += criterion.counted();
    }
    say!(words, "cases-passed", passed = passed, count = counted)
}
