//! A program's text under a title, behind a gutter, and cut to what is worth reading.
//!
//! ```text
//!   Input
//!       │ 0 0 5 5
//!       ┆ 3 more lines
//! ```

use super::{
    glyphs::{Paint, glyphs, typed_within},
    line::Line,
    page::Page,
    tone::Tone,
    wrap::Wrapped,
};
use crate::report::{view::View, words::say};
use std::ops::Range;

const GUTTER: &str = "      │ ";

const MOST_LINES: usize = 14;
const MOST_LINES_IN_FULL: usize = 200;
/// The rows that one long line may be wrapped to.
const MOST_ROWS: usize = 4;
const MOST_ROWS_IN_FULL: usize = 40;

pub struct Quote<'a> {
    pub text: &'a [u8],
    /// The stretches of the text that were typed, not printed.
    pub typed: &'a [Range<usize>],
    pub keep: Keep,
}

/// Which end of a long text matters.
#[derive(Clone, Copy)]
pub enum Keep {
    Start,
    End,
}

impl<'a> Quote<'a> {
    /// Quotes a text, keeping its first lines if it is too long.
    pub fn start_of(text: &'a [u8]) -> Self {
        Quote {
            text,
            typed: &[],
            keep: Keep::Start,
        }
    }

    /// Quotes a text, keeping its last lines if it is too long.
    pub fn end_of(text: &'a [u8]) -> Self {
        Quote {
            keep: Keep::End,
            ..Quote::start_of(text)
        }
    }

    pub fn draw(&self, page: &mut Page, view: &View, title: &str) {
        page.push(Line::of(Tone::Strong, format!("  {title}")));
        let lines = line_ranges(self.text);
        let most = if view.full {
            MOST_LINES_IN_FULL
        } else {
            MOST_LINES
        };
        // Leaving out a single line would save nothing.
        if lines.len() <= most + 1 {
            self.draw_lines(page, view, &lines);
            return;
        }
        let left_out = lines.len() - most;
        let more = remark(&say!(view.words, "more-lines", count = left_out));
        match self.keep {
            Keep::Start => {
                self.draw_lines(page, view, &lines[..most]);
                page.push(more);
            }
            Keep::End => {
                page.push(more);
                self.draw_lines(page, view, &lines[left_out..]);
            }
        }
    }

    fn draw_lines(&self, page: &mut Page, view: &View, lines: &[Range<usize>]) {
        let width = page.width - GUTTER.chars().count();
        let most_rows = if view.full {
            MOST_ROWS_IN_FULL
        } else {
            MOST_ROWS
        };
        for line in lines {
            let typed = typed_within(self.typed, line.clone());
            let glyphs = glyphs(&self.text[line.clone()], &Paint::plain(&typed));
            for row in Wrapped::new(&glyphs, width, 0).clipped(most_rows).rows {
                page.push(Line::of(Tone::Dim, GUTTER).then(&row));
            }
        }
    }
}

/// Returns a line of our own words within a quote, behind a broken gutter.
pub fn remark(text: &str) -> Line {
    Line::of(Tone::Dim, format!("      ┆ {text}"))
}

/// Returns the byte range of each line of a text, with its line break.
pub fn line_ranges(text: &[u8]) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        ranges.push(start..start + line.len());
        start += line.len();
    }
    ranges
}
