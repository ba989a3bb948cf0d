//! Lines of styled text, with the width that sentences are wrapped to.

use super::{
    line::{Flow, Line, visible},
    tone::Tone,
};
use itertools::Itertools;
use textwrap::WordSplitter;

/// Tables and diffs cannot be drawn in less.
const LEAST_WIDTH: usize = 40;

#[derive(Clone, Debug)]
pub struct Page {
    pub lines: Vec<Line>,
    pub width: usize,
    /// Whether sentences are left whole, for a browser to wrap.
    pub is_flowing: bool,
}

impl Page {
    pub fn new(width: usize) -> Page {
        Page {
            lines: Vec::new(),
            width: width.max(LEAST_WIDTH),
            is_flowing: false,
        }
    }

    /// Returns a page of one line, which is not wrapped.
    pub fn of(line: Line) -> Page {
        Page {
            lines: vec![line],
            ..Page::new(LEAST_WIDTH)
        }
    }

    /// Adds a line as it is, however long.
    pub fn push(&mut self, line: Line) {
        self.lines.push(line);
    }

    /// Adds an empty line, unless the page is empty or ends with one.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.spans.is_empty()) {
            self.push(Line::default());
        }
    }

    /// Adds a sentence, wrapped to the page.
    pub fn say(&mut self, tone: Tone, text: &str) {
        self.prose(Line::default(), tone, text);
    }

    /// Adds a sentence, wrapped to the page and hanging under a lead such as `Hint: `.
    pub fn prose(&mut self, lead: Line, tone: Tone, text: &str) {
        if self.is_flowing {
            let text = text.lines().join(" ");
            return self.push(lead.and(tone, text).with_flow(Flow::Prose));
        }
        let room_for_lead = " ".repeat(lead.width());
        let hanging = " ".repeat(lead.width().min(self.width / 4));
        let options = textwrap::Options::new(self.width)
            .initial_indent(&room_for_lead)
            .subsequent_indent(&hanging)
            .word_splitter(WordSplitter::NoHyphenation);
        // Pictures are put in before wrapping, since they take room.
        let text = text.lines().map(visible).join("\n");
        let mut start = lead;
        let mut indent = &room_for_lead;
        for wrapped in textwrap::wrap(&text, options) {
            let content = wrapped.strip_prefix(indent).unwrap_or("");
            self.push(start.and(tone, content));
            start = Line::of(Tone::Plain, &hanging);
            indent = &hanging;
        }
    }

    /// Returns the page as plain text.
    pub fn text(&self) -> String {
        self.written_with(Line::text)
    }

    /// Returns the page with a terminal's colour codes.
    pub fn ansi(&self) -> String {
        self.written_with(Line::ansi)
    }

    fn written_with(&self, write: fn(&Line) -> String) -> String {
        let mut text = String::new();
        for line in &self.lines {
            text += write(line).trim_end();
            text.push('\n');
        }
        text
    }
}
