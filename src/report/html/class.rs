//! A class's own part of the page: its overview, its students and their common mistakes.

use super::{markup::Markup, mistakes, overview, roll::Roll, students};
use crate::class::common_mistakes;
use crate::model::{Report, Result};
use crate::report::{
    text::{sheet::Sheet, terminal::pack_line},
    view::View,
    words::say,
};
use itertools::Itertools;
use minijinja::context;
use serde::Serialize;

const MOST_EXERCISES_NAMED: usize = 8;

pub struct ClassPage<'a> {
    pub report: &'a Report,
    pub view: View,
    /// What names each student in the page's address. It is the same after a regrade.
    pub keys: &'a [String],
    pub roll: &'a Roll,
}

/// The values of `class.html`.
#[derive(Serialize)]
struct ClassValues {
    exercises: String,
    pack: String,
    student_count: usize,
    mistake_count: usize,
    overview: Markup,
    students: Markup,
    mistakes: Markup,
    similar_count: usize,
    similar: Markup,
}

impl<'a> ClassPage<'a> {
    pub fn new(report: &'a Report, view: &View, roll: &'a Roll) -> Self {
        ClassPage {
            report,
            view: view.for_html(),
            keys: &roll.keys,
            roll,
        }
    }

    pub fn title(&self) -> String {
        say!(self.view.words, "class")
    }

    pub fn sheet(&self, student: usize) -> Sheet<'_> {
        Sheet::for_the_teacher(&self.view, self.report, &self.report.submissions[student])
    }

    pub fn render(&self) -> Result<Markup> {
        let ClassPage {
            report,
            view,
            keys,
            roll,
        } = self;
        let mut pack = view.page();
        pack_line(&mut pack, view, &report.pack);
        let mistakes = common_mistakes(report);
        let ids = report.pack.fingerprints.keys();
        let values = ClassValues {
            exercises: ids.take(MOST_EXERCISES_NAMED).join(", "),
            pack: pack.text(),
            similar_count: roll.similar_count,
            similar: roll.similar.clone(),
            student_count: keys.len(),
            mistake_count: mistakes.len(),
            overview: overview::render(report, view.words, &mistakes)?,
            students: students::render(report, view.words, keys)?,
            mistakes: mistakes::render(report, view, keys, &mistakes)?,
        };
        Markup::render(view.words, "class.html", &values)
    }

    /// Renders what stays when the class is drawn again: the place for a desk, and the help.
    /// Only the marking page has a `version`.
    pub fn tools(&self, version: Option<u64>) -> Result<Markup> {
        let is_live = version.is_some();
        Markup::render(
            self.view.words,
            "tools.html",
            &context! { is_live, version },
        )
    }
}
