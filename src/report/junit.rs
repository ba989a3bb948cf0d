//! JUnit XML: a suite for each exercise, and a test for each case.

use super::{View, abridged, feedback, fitted, page::visible, terminal::Sheet};
use crate::model::{ExerciseReport, Report, Verdict};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

/// GitLab ignores a larger file.
const LIMIT: usize = 29_000_000;

pub fn render(report: &Report, view: &View) -> String {
    fitted(LIMIT, |room| {
        let mut whole = quick_junit::Report::new("gabarito");
        for submission in &report.submissions {
            let sheet = Sheet {
                view,
                pack: &report.pack,
                submission,
            };
            // GitLab keeps only the first of two tests with one name.
            let id = submission
                .id
                .as_ref()
                .map_or(String::new(), |id| format!(" ({id})"));
            let student = if report.single().is_some() {
                String::new()
            } else {
                format!("{}{id}/", submission.name)
            };
            whole.add_test_suites(
                submission
                    .exercises
                    .iter()
                    .map(|exercise| suite(sheet, &student, exercise, room)),
            );
        }
        whole.to_string().unwrap_or_default()
    })
}

fn suite(sheet: Sheet, student: &str, exercise: &ExerciseReport, room: usize) -> TestSuite {
    let words = sheet.view.words;
    let mut suite = TestSuite::new(visible(&format!(
        "{student}{}: {}",
        exercise.id,
        words.score(exercise.score, exercise.max)
    )));
    for criterion in exercise.criteria.iter() {
        let name = format!("{student}{}/{}", exercise.id, criterion.id);
        for case in &criterion.cases {
            let mut status = match case.verdict {
                Verdict::Pass => TestCaseStatus::success(),
                Verdict::Skipped => TestCaseStatus::skipped(),
                Verdict::NotGraded => TestCaseStatus::non_success(NonSuccessKind::Error),
                _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
            };
            let mut page = sheet.view.page();
            sheet.case(&mut page, exercise, criterion, case);
            if let Some(general) = criterion.failure.as_ref().filter(|_| {
                case.failure.is_none()
                    && (case.verdict.is_general() || case.verdict == Verdict::Missing)
            }) {
                feedback::failure(&mut page, sheet.view, general);
            }
            let verdict = words.verdict(case.verdict);
            let explanation = Some(abridged(&page, room)).filter(|text| !text.is_empty());
            status
                .set_message(verdict.clone())
                .set_description(explanation.unwrap_or(verdict));
            let mut test = TestCase::new(visible(&format!("{name}/{}", case.id)), status);
            // The points go in a name, since GitLab shows no properties.
            test.set_classname(visible(&format!(
                "{name}: {}",
                words.score(criterion.score, criterion.max)
            )));
            test.extra.extend(
                exercise
                    .file
                    .iter()
                    .map(|file| ("file".into(), visible(file).into())),
            );
            suite.add_test_case(test);
        }
    }
    suite
}
