//! How, and for whom, results are shown.

use super::{text::page::Page, words::Words};
use std::collections::BTreeMap;

/// The columns that a page's diffs are drawn in, so that they fit beside the code.
const HTML_WIDTH: usize = 84;

#[derive(Clone, Debug)]
pub struct View {
    pub words: Words,
    /// The width to wrap text to, in columns of a terminal.
    pub width: usize,
    /// Whether every failure is shown, at length, in place of the tables.
    pub full: bool,
    pub side_by_side: bool,
    /// Whether sentences are left whole, for a browser to wrap.
    pub flowing: bool,
    /// Whether spreadsheets take `;` and a decimal comma, as in Brazil.
    pub semicolons: bool,
    /// The variables by which a course platform says what it wants.
    pub environment: BTreeMap<String, String>,
}

impl View {
    /// Returns an empty page of this view's width.
    pub fn page(&self) -> Page {
        let mut page = Page::new(self.width);
        page.is_flowing = self.flowing;
        page
    }

    pub fn for_html(&self) -> View {
        View {
            width: HTML_WIDTH,
            full: true,
            flowing: true,
            ..self.clone()
        }
    }

    /// Returns the same view, at a fixed width and with only the first failure of each criterion.
    pub fn brief(&self, width: usize) -> View {
        View {
            width,
            full: false,
            ..self.clone()
        }
    }
}
