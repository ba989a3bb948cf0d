//! A GitHub Actions log: the usual text, then annotations on the student's own files.

use super::{
    View, abridged,
    page::visible,
    terminal::{self, Sheet},
};
use crate::model::{Report, file_name, text};

const MOST_ANNOTATIONS: usize = 10;
/// Of 4,096, leaving room for escapes.
const MESSAGE_CHARACTERS: usize = 2400;

fn message(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(&visible(&text::shorten(text, 250)))
        .replace(':', "%3A")
        .replace(',', "%2C")
}

pub fn render(report: &Report, view: &View) -> String {
    let mut log = terminal::render(report, view).ansi();
    let Some(submission) = report.single() else {
        return log;
    };
    let (view, root) = (
        &View {
            width: 80,
            full: false,
            ..view.clone()
        },
        submission.path.as_deref().unwrap_or(""),
    );
    let lost = submission
        .criteria()
        .filter(|(_, criterion)| !criterion.is_full());
    for (exercise, criterion) in lost.take(MOST_ANNOTATIONS) {
        let mut properties = Vec::new();
        if let Some(file) = &exercise.file {
            let path = if file_name(root) == file {
                root.into()
            } else {
                format!("{}/{file}", root.trim_end_matches('/'))
            };
            properties.push(format!("file={}", property(path.trim_start_matches("./"))));
            let failures = criterion
                .first_failing()
                .and_then(|case| case.failure.as_ref())
                .into_iter()
                .chain(&criterion.failure);
            properties.extend(
                failures
                    .filter_map(|failure| failure.line)
                    .take(1)
                    .map(|line| format!("line={line}")),
            );
        }
        let title = format!(
            "{}/{}: {}",
            exercise.id,
            criterion.id,
            view.words.score(criterion.score, criterion.max)
        );
        properties.push(format!("title={}", property(&title)));
        let page = Sheet {
            view,
            pack: &report.pack,
            submission,
        }
        .explain(exercise, criterion);
        let texts = [1, 2, 4].map(|part| message(&abridged(&page, MESSAGE_CHARACTERS / part)));
        let text = texts
            .iter()
            .find(|text| text.chars().count() <= 3500)
            .unwrap_or(&texts[2]);
        log += &format!("::error {}::{text}\n", properties.join(","));
    }
    log + &format!(
        "::notice title=gabarito::{}\n",
        message(&view.words.score(submission.score, submission.max))
    )
}
