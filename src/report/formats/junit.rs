//! JUnit XML, as GitLab reads it: a suite for each exercise, and a test for each case.
//!
//! GitLab shows no properties, so the points go in the names of suites and classes.

use super::fit::{Room, fitted};
use crate::model::{CaseReport, ExerciseReport, Report, SubmissionReport, Verdict};
use crate::report::{
    text::{explanation::Explanation, feedback, line::visible, page::Page, sheet::Sheet},
    view::View,
    words::status::criterion_score,
};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

/// GitLab ignores a larger file.
const MOST_BYTES: usize = 29_000_000;

pub fn render(report: &Report, view: &View) -> String {
    fitted(MOST_BYTES, |room| xml(report, view, room))
}

fn xml(report: &Report, view: &View, room: Room) -> String {
    let mut whole = quick_junit::Report::new("gabarito");
    for submission in &report.submissions {
        let sheet = Sheet::new(view, report, submission);
        let prefix = student_prefix(report, submission);
        for exercise in &submission.exercises {
            whole.add_test_suite(suite(sheet, &prefix, exercise, room));
        }
    }
    whole.to_string().unwrap_or_default()
}

/// Returns what every name starts with: the student's name in a class, and otherwise nothing.
/// GitLab keeps only the first of two tests with one name, so namesakes are told apart by their
/// ids.
fn student_prefix(report: &Report, submission: &SubmissionReport) -> String {
    if report.single().is_some() {
        return String::new();
    }
    match &submission.id {
        Some(id) => format!("{} ({id})/", submission.name),
        None => format!("{}/", submission.name),
    }
}

fn suite(sheet: Sheet, prefix: &str, exercise: &ExerciseReport, room: Room) -> TestSuite {
    let words = sheet.view.words;
    let score = words.score(exercise.score, exercise.max);
    let mut suite = TestSuite::new(visible(&format!("{prefix}{}: {score}", exercise.id)));
    for criterion in exercise.criteria.iter() {
        let explanation = Explanation {
            sheet,
            exercise,
            criterion,
        };
        let classname = format!("{prefix}{}", criterion_score(words, exercise, criterion));
        for case in &criterion.cases {
            let name = format!("{prefix}{}/{}/{}", exercise.id, criterion.id, case.id);
            let mut test = TestCase::new(visible(&name), status(&explanation, case, room));
            test.set_classname(visible(&classname));
            if let Some(file) = &exercise.file {
                test.extra.insert("file".into(), visible(file).into());
            }
            suite.add_test_case(test);
        }
    }
    suite
}

fn status(explanation: &Explanation, case: &CaseReport, room: Room) -> TestCaseStatus {
    let mut status = match case.verdict {
        Verdict::Pass => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::NotGraded => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let verdict = explanation.sheet.view.words.verdict(case.verdict);
    let mut description = room.abridge(&failure_of(explanation, case));
    if description.is_empty() {
        description = verdict.clone();
    }
    status.set_message(verdict).set_description(description);
    status
}

/// Draws why a case failed. A test is read by itself, so each case that a general failure stopped
/// repeats that failure.
fn failure_of(explanation: &Explanation, case: &CaseReport) -> Page {
    let view = explanation.sheet.view;
    let mut page = view.page();
    let was_stopped = case.verdict.is_general() || case.verdict == Verdict::Missing;
    if case.failure.is_some() {
        explanation.draw_case(&mut page, case);
    } else if was_stopped && let Some(general) = &explanation.criterion.failure {
        feedback::failure(&mut page, view, general);
    }
    page
}
