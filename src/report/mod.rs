//! Each format as a function of a finished report, and the words of each language.

pub mod authoring;
mod cells;
mod classroom50;
mod diff;
pub mod errors;
pub mod feedback;
mod github;
pub mod goldens;
pub mod gradebook;
mod gradescope;
mod html;
pub mod json;
mod junit;
mod markdown;
pub mod merge;
mod page;
pub mod statement;
mod summary;
mod table;
pub mod terminal;
mod vpl;
mod words;
pub mod worksheet;

pub use page::{Line, Page, Tone};
pub use words::Words;
pub(crate) use words::say;

use crate::model::{Error, Report, Result};
use std::collections::BTreeMap;

/// How, and for whom, a report is shown.
#[derive(Clone)]
pub struct View {
    pub words: Words,
    pub width: usize,
    /// Every failure, at length, in place of the tables.
    pub full: bool,
    pub side_by_side: bool,
    /// Spreadsheets take `;` and a decimal comma, as in Brazil.
    pub semicolons: bool,
    /// The variables by which a course platform says what it wants.
    pub environment: BTreeMap<String, String>,
}

impl View {
    pub fn page(&self) -> Page {
        Page::new(self.width)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "terminal", alias = "table")]
    Text,
    Json,
    Html,
    Csv,
    Junit,
    Markdown,
    Github,
    Gradescope,
    Classroom50,
    Vpl,
}

/// Text and GitHub's log come with colours, which the writer strips where they are not wanted.
pub fn render(format: Format, report: &Report, view: &View) -> Result<String> {
    let sheet = || match &report.submissions[..] {
        [submission] => Ok(terminal::Sheet {
            view,
            pack: &report.pack,
            submission,
        }),
        _ => Err(Error::Usage(format!(
            "the {format:?} format holds one student, and this report has {}",
            report.submissions.len()
        ))),
    };
    Ok(match format {
        Format::Text => terminal::render(report, view).ansi(),
        Format::Json => json::text(report),
        Format::Html => html::render(report, view),
        Format::Csv => gradebook::render(report, view),
        Format::Junit => junit::render(report, view),
        Format::Markdown => markdown::render(report, view),
        Format::Github => github::render(report, view),
        Format::Gradescope => gradescope::render(sheet()?),
        Format::Classroom50 => classroom50::render(sheet()?)?,
        Format::Vpl => vpl::render(sheet()?),
    })
}

/// Renders with ever shorter explanations, down to none, until the result fits in `limit` bytes.
fn fitted(limit: usize, render: impl Fn(usize) -> String) -> String {
    let fitting = [usize::MAX, 4000, 1000, 200]
        .into_iter()
        .map(&render)
        .find(|text| text.len() <= limit);
    fitting.unwrap_or_else(|| render(0))
}

/// A page's text in at most `room` characters.
fn abridged(page: &Page, room: usize) -> String {
    if room == 0 {
        String::new()
    } else {
        crate::model::text::shorten(page.text().trim_matches('\n'), room)
    }
}
