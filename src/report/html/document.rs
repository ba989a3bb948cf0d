//! The frame of a page: its title, its style sheet and its script, around the body.

use super::{
    assets::Assets,
    audience::Audience,
    class::ClassPage,
    desk::{self, DeskExtras},
    markup::Markup,
    roll::Roll,
    shared::Shared,
    similar,
};
use crate::class::Findings;
use crate::model::{Lang, PackInfo, Report, Result, SubmissionReport};
use crate::report::{
    text::sheet::Sheet,
    view::View,
    words::{Words, say},
};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use serde::Serialize;
use std::collections::BTreeMap;

/// The values of `document.html`.
#[derive(Serialize)]
pub struct HtmlDocument {
    lang: Lang,
    title: String,
    assets: Assets,
    pub parts: Vec<Markup>,
    /// Each student's desk by their key, and the pieces that those share by their digests.
    desks: BTreeMap<String, Markup>,
    pieces: BTreeMap<String, Markup>,
}

impl HtmlDocument {
    pub fn new(words: Words, title: String, assets: Assets) -> HtmlDocument {
        HtmlDocument {
            lang: words.0,
            title,
            assets,
            parts: Vec::new(),
            desks: BTreeMap::new(),
            pieces: BTreeMap::new(),
        }
    }

    pub fn render(&self) -> Result<String> {
        Ok(Markup::render(Words(self.lang), "document.html", self)?.into_string())
    }
}

pub fn render(report: &Report, view: &View) -> Result<String> {
    match report.single() {
        Some(submission) => of_student(view, &report.pack, submission),
        None => of_class(&ClassPage::new(
            report,
            view,
            &Roll::of(report, view.words)?,
        )),
    }
}

/// Returns the page to hand back to a student. It never reveals a hidden case, even if the report
/// does.
pub fn student_page(view: &View, pack: &PackInfo, submission: &SubmissionReport) -> Result<String> {
    let mut submission = submission.clone();
    submission.hide();
    of_student(view, pack, &submission)
}

/// Returns a page of the first `count` pairs.
pub fn similar_page(words: Words, findings: &Findings, count: usize) -> Result<String> {
    let mut document = HtmlDocument::new(words, say!(words, "similar"), Assets::for_similar_work());
    document
        .parts
        .push(similar::render(words, findings, count)?);
    document.render()
}

fn of_student(view: &View, pack: &PackInfo, submission: &SubmissionReport) -> Result<String> {
    let sheet = Sheet {
        view: &view.for_html(),
        pack,
        submission,
        is_the_teachers: false,
    };
    let mut document =
        HtmlDocument::new(view.words, submission.name.clone(), Assets::for_a_student());
    let extras = DeskExtras::default();
    document
        .parts
        .push(desk::render(sheet, Audience::Anyone, extras)?);
    document.render()
}

fn of_class(class: &ClassPage) -> Result<String> {
    let mut document = HtmlDocument::new(class.view.words, class.title(), Assets::for_a_class());
    document.parts = vec![class.render()?, class.tools(None)?];
    let shared = Shared::default();
    let indices = Vec::from_iter(0..class.keys.len());
    let desks = indices.par_iter().map(|&index| {
        let desk = desk::render(
            class.sheet(index),
            Audience::Reader(&shared),
            DeskExtras::default(),
        )?;
        Ok((class.keys[index].clone(), desk))
    });
    document.desks = desks.collect::<Result<_>>()?;
    document.pieces = shared.into_pieces();
    document.render()
}
