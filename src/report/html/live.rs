//! The page of `gabarito mark`, and the parts of it that its script asks for as the teacher works.

use super::{
    assets::Assets,
    audience::Audience,
    class::ClassPage,
    desk::{self, DeskExtras},
    document::HtmlDocument,
    roll::Roll,
    students,
};
use crate::class::{Entry, criterion_columns};
use crate::model::{Report, Result};
use crate::report::view::View;
use itertools::Itertools;
use std::cmp::Reverse;

const MOST_EARLIER_COMMENTS: usize = 500;

pub struct LivePage<'a> {
    class: ClassPage<'a>,
}

impl<'a> LivePage<'a> {
    pub fn new(report: &'a Report, roll: &'a Roll, view: &View) -> Self {
        let class = ClassPage::new(report, view, roll);
        LivePage { class }
    }

    /// `version` is the server's count of changes, by which the page knows when it is behind.
    pub fn document(&self, version: u64) -> Result<String> {
        let class = &self.class;
        let mut document =
            HtmlDocument::new(class.view.words, class.title(), Assets::for_marking());
        document.parts = vec![class.render()?, class.tools(Some(version))?];
        document.render()
    }

    pub fn class(&self) -> Result<String> {
        Ok(self.class.render()?.into_string())
    }

    /// Renders these students' rows of the table.
    pub fn rows(&self, indices: &[usize]) -> Result<String> {
        let ClassPage {
            report, view, keys, ..
        } = &self.class;
        let columns = criterion_columns(report);
        let mut rows = String::new();
        for &index in indices {
            let submission = &report.submissions[index];
            rows += students::row(view.words, submission, &keys[index], &columns)?.as_str();
        }
        Ok(rows)
    }

    pub fn desk(&self, student: usize, entry: Option<&Entry>) -> Result<String> {
        let extras = DeskExtras {
            groups: self
                .class
                .roll
                .groups_of(student, self.class.report, self.class.view.words),
            earlier_comments: earlier_comments(self.class.report),
        };
        Ok(desk::render(self.class.sheet(student), Audience::Marker(entry), extras)?.into_string())
    }
}

/// Returns each line of any comment once, the most used first.
fn earlier_comments(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for submission in &report.submissions {
        lines.extend(submission.comment.lines());
        lines.extend(
            submission
                .line_comments
                .iter()
                .flat_map(|it| it.comment.lines()),
        );
    }
    let uses = lines
        .into_iter()
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .counts();
    let ranked = uses
        .into_iter()
        .sorted_by_key(|&(line, count)| (Reverse(count), line));
    ranked
        .take(MOST_EARLIER_COMMENTS)
        .map(|(line, _)| line.into())
        .collect()
}
