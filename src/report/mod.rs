//! Each format as a function of a finished report, and the words of each language.

mod cells;
mod diff;
pub mod errors;
pub mod feedback;
pub mod goldens;
pub mod json;
mod page;
pub mod statement;
mod table;
pub mod terminal;
mod words;

pub use page::{Line, Page, Tone, visible};
pub use words::Words;
pub(crate) use words::say;

use crate::model::Report;

/// How, and for whom, a report is shown.
#[derive(Clone)]
pub struct View {
    pub words: Words,
    pub width: usize,
    /// Every failure, at length, in place of the tables.
    pub full: bool,
    pub side_by_side: bool,
}

impl View {
    pub fn page(&self) -> Page {
        Page::new(self.width)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Tables and diffs, for people
    #[value(alias = "terminal", alias = "table")]
    Text,
    Json,
}

/// Text comes with colours, which the writer strips where they are not wanted.
pub fn render(format: Format, report: &Report, view: &View) -> String {
    match format {
        Format::Text => terminal::render(report, view).ansi(),
        Format::Json => json::text(report),
    }
}
