//! One line of styled text. Whatever is put into it becomes harmless.
//!
//! Students' programs may print anything. A control character is replaced by its picture, and what
//! GitHub's runner would obey as a command is broken by a backslash.

use super::{picture::picture, tone::Tone};
use unicode_width::UnicodeWidthStr;

/// Turns any text into one harmless line, with a picture for each control character.
pub fn visible(text: &str) -> String {
    Line::of(Tone::Plain, text).text()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// The line's stretches of text. Neighbours never have the same tone.
    pub spans: Vec<(Tone, String)>,
    pub flow: Flow,
    /// How many `#` the line ends with.
    trailing_hashes: usize,
    opening: Opening,
}

/// How a browser may lay out a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Flow {
    /// It keeps its columns.
    #[default]
    Fixed,
    Prose,
    /// It is a command to copy.
    Command,
}

/// What the line holds so far, after any spaces at its start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Opening {
    #[default]
    Nothing,
    OneColon,
    Other,
}

impl Line {
    pub fn of(tone: Tone, text: impl AsRef<str>) -> Line {
        Line::default().and(tone, text)
    }

    /// Appends text, made harmless.
    pub fn and(mut self, tone: Tone, text: impl AsRef<str>) -> Line {
        let mut span = match self.spans.pop_if(|(last, _)| *last == tone) {
            Some((_, span)) => span,
            None => String::new(),
        };
        for c in text.as_ref().chars() {
            if self.would_be_a_command(c) {
                span.push('\\');
            }
            match picture(c) {
                Some(picture) => span.push_str(&picture),
                None => span.push(c),
            }
            self.trailing_hashes = if c == '#' {
                self.trailing_hashes + 1
            } else {
                0
            };
            self.opening = match (self.opening, c) {
                (Opening::Nothing, ' ') => Opening::Nothing,
                (Opening::Nothing, ':') => Opening::OneColon,
                _ => Opening::Other,
            };
        }
        self.spans.push((tone, span));
        self
    }

    /// Whether appending `next` would start a command for GitHub's runner, which obeys `##[`
    /// anywhere in a log, and `::` at the start of a line.
    fn would_be_a_command(&self, next: char) -> bool {
        (next == '[' && self.trailing_hashes >= 2)
            || (next == ':' && self.opening == Opening::OneColon)
    }

    pub fn with_flow(self, flow: Flow) -> Line {
        Line { flow, ..self }
    }

    /// Appends another line, with its tones.
    pub fn then(mut self, other: &Line) -> Line {
        for (tone, text) in &other.spans {
            self = self.and(*tone, text);
        }
        self
    }

    /// Returns the line's width in columns of a terminal.
    pub fn width(&self) -> usize {
        self.spans.iter().map(|(_, text)| text.width()).sum()
    }

    /// Appends spaces, up to this width.
    pub fn padded(self, width: usize) -> Line {
        let gap = width.saturating_sub(self.width());
        self.and(Tone::Plain, " ".repeat(gap))
    }

    /// Returns the line as plain text.
    pub fn text(&self) -> String {
        self.spans.iter().map(|(_, text)| text.as_str()).collect()
    }

    /// Returns the line with a terminal's colour codes.
    pub fn ansi(&self) -> String {
        let mut coloured = String::new();
        for (tone, text) in self.spans.iter().filter(|(_, text)| !text.is_empty()) {
            let style = tone.style();
            coloured += &format!("{}{text}{}", style.render(), style.render_reset());
        }
        coloured
    }
}

#[cfg(test)]
mod tests {
    use super::{Line, Tone, visible};

    #[test]
    fn control_and_invisible_characters_are_pictured() {
        assert_eq!(
            visible("a\t\x1b\u{a0}e\u{301}\n"),
            "a→\\x1b<U+00A0>e\u{301}⏎"
        );
    }

    #[test]
    fn a_workflow_command_is_broken_even_across_tones() {
        assert_eq!(visible("  ::error::"), "  :\\:error::");
        assert_eq!(visible(": a"), ": a");
        let split = Line::of(Tone::Plain, "a ##").and(Tone::Bad, "[error]");
        assert_eq!(split.text(), "a ##\\[error]");
    }
}
