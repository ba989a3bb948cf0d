//! The frame of the page: its title, its style sheet and its script, around the body.

use super::{fragment, markup::Markup, overview, students};
use crate::model::{Lang, Report, Result};
use crate::report::{
    text::{sheet::Sheet, terminal::pack_line},
    view::View,
    words::{class::headline, say, status::total},
};
use serde::Serialize;

/// The columns that explanations are wrapped to.
const WIDTH: usize = 100;

/// The values of `document.html`.
#[derive(Serialize)]
struct HtmlDocument {
    lang: &'static str,
    style: &'static str,
    script: &'static str,
    pack: String,
    content: HtmlContent,
}

#[derive(Serialize)]
struct HtmlContent {
    title: String,
    /// The sentence under the title.
    lead: String,
    parts: Vec<Markup>,
}

pub fn render(report: &Report, view: &View) -> Result<String> {
    let view = &View {
        full: true,
        width: WIDTH,
        ..view.clone()
    };
    let content = match report.single() {
        Some(submission) => of_student(Sheet::new(view, report, submission))?,
        None => of_class(report, view)?,
    };
    let mut pack = view.page();
    pack_line(&mut pack, view, &report.pack);
    let document = HtmlDocument {
        lang: match view.words.0 {
            Lang::En => "en",
            Lang::Pt => "pt",
        },
        style: include_str!("page.css"),
        script: include_str!("page.js"),
        pack: pack.text(),
        content,
    };
    Ok(Markup::render("document.html", &document)?.into_string())
}

fn of_student(sheet: Sheet) -> Result<HtmlContent> {
    Ok(HtmlContent {
        title: sheet.submission.name.clone(),
        lead: total(sheet.view.words, sheet.submission),
        parts: fragment::render_all(&fragment::of_student(sheet))?,
    })
}

fn of_class(report: &Report, view: &View) -> Result<HtmlContent> {
    Ok(HtmlContent {
        title: say!(view.words, "class"),
        lead: headline(view.words, report),
        parts: vec![
            overview::render(report, view)?,
            students::render(report, view)?,
        ],
    })
}
