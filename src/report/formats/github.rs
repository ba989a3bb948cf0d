//! A GitHub Actions log: the usual text, then an annotation for each criterion that lost points.
//!
//! An annotation is a line such as `::error file=a.py,line=3,title=…::message`. GitHub shows it on
//! the student's own file.

use super::fit::Room;
use crate::model::{CriterionReport, ExerciseReport, Report, file_name, text::shorten};
use crate::report::{
    text::{explanation::explain, line::visible, page::Page, sheet::Sheet, terminal},
    view::View,
    words::status::criterion_score,
};

/// GitHub shows no more for one step.
const MOST_ANNOTATIONS: usize = 10;
const MESSAGE_WIDTH: usize = 80;
/// An annotation may have 4,096 characters. These limits leave room for its properties.
const MOST_MESSAGE_CHARS: usize = 3500;
const MOST_PROPERTY_CHARS: usize = 250;
/// Escaping makes a message up to three times as long, so the last of these always fits.
const MESSAGE_ROOMS: [Room; 3] = [Room(2400), Room(1200), Room(600)];

pub fn render(report: &Report, view: &View) -> String {
    let mut log = terminal::render(report, view).ansi();
    let Some(submission) = report.single() else {
        return log;
    };
    let brief = view.brief(MESSAGE_WIDTH);
    let sheet = Sheet::new(&brief, report, submission);
    let lost = submission
        .decided_criteria()
        .filter(|(_, it)| !it.is_full());
    for (exercise, criterion) in lost.take(MOST_ANNOTATIONS) {
        log += &annotation(sheet, exercise, criterion);
    }
    let score = view.words.score(submission.score, submission.max);
    log += &format!("::notice title=gabarito::{}\n", escaped(&score));
    log
}

fn annotation(sheet: Sheet, exercise: &ExerciseReport, criterion: &CriterionReport) -> String {
    let mut properties = Vec::new();
    if let Some(file) = &exercise.file {
        let graded_path = sheet.submission.path.as_deref().unwrap_or("");
        properties.push(property("file", &path_in_repository(graded_path, file)));
        if let Some(line) = line_at_fault(criterion) {
            properties.push(property("line", &line.to_string()));
        }
    }
    let title = criterion_score(sheet.view.words, exercise, criterion);
    properties.push(property("title", &title));
    let message = message(&explain(sheet, exercise, criterion));
    format!("::error {}::{message}\n", properties.join(","))
}

/// Returns the path of the student's `file`. `graded_path` is that file itself, or a folder that
/// holds it.
fn path_in_repository(graded_path: &str, file: &str) -> String {
    let path = if file_name(graded_path) == file {
        graded_path.into()
    } else {
        format!("{}/{file}", graded_path.trim_end_matches('/'))
    };
    path.trim_start_matches("./").into()
}

fn line_at_fault(criterion: &CriterionReport) -> Option<usize> {
    let line_in_case = criterion
        .first_failing()
        .and_then(|case| case.failure.as_ref()?.line);
    line_in_case.or_else(|| criterion.failure.as_ref()?.line)
}

/// Escapes an explanation, and shortens it until it fits an annotation.
fn message(explanation: &Page) -> String {
    let mut message = String::new();
    for room in MESSAGE_ROOMS {
        message = escaped(&room.abridge(explanation));
        if message.chars().count() <= MOST_MESSAGE_CHARS {
            break;
        }
    }
    message
}

fn property(name: &str, value: &str) -> String {
    let value = escaped(&visible(&shorten(value, MOST_PROPERTY_CHARS)));
    format!("{name}={}", value.replace(':', "%3A").replace(',', "%2C"))
}

fn escaped(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
