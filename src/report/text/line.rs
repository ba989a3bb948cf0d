//! One line of styled text. Whatever is put into it becomes harmless.
//!
//! Students' programs may print anything. A control character is replaced by its picture, and what
//! GitHub's runner would obey as a command is broken by a backslash.

use super::{picture::picture, tone::Tone};
use unicode_width::UnicodeWidthStr;

/// Any text as one harmless line.
pub fn visible(text: &str) -> String {
    Line::of(Tone::Plain, text).text()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// Its stretches of text, each in another tone than the last.
    pub spans: Vec<(Tone, String)>,
    /// How many `#` it ends with.
    hashes: usize,
    /// Whether it holds anything but spaces.
    has_ink: bool,
}

impl Line {
    pub fn of(tone: Tone, text: impl AsRef<str>) -> Line {
        Line::default().and(tone, text)
    }

    /// This line with more text at its end.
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
            self.hashes = if c == '#' { self.hashes + 1 } else { 0 };
            self.has_ink |= c != ' ';
        }
        self.spans.push((tone, span));
        self
    }

    /// GitHub's runner obeys `##[` anywhere in a log, and `::` at the start of a line.
    fn would_be_a_command(&self, next: char) -> bool {
        (next == '[' && self.hashes >= 2) || (next == ':' && !self.has_ink)
    }

    /// This line with another at its end.
    pub fn then(mut self, other: &Line) -> Line {
        for (tone, text) in &other.spans {
            self = self.and(*tone, text);
        }
        self
    }

    /// In columns of a terminal.
    pub fn width(&self) -> usize {
        self.spans.iter().map(|(_, text)| text.width()).sum()
    }

    /// With spaces at its end, up to this width.
    pub fn padded(self, width: usize) -> Line {
        let gap = width.saturating_sub(self.width());
        self.and(Tone::Plain, " ".repeat(gap))
    }

    /// Without its tones.
    pub fn text(&self) -> String {
        self.spans.iter().map(|(_, text)| text.as_str()).collect()
    }

    /// With a terminal's colour codes.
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
        assert_eq!(visible("  ::error::"), "  \\::error::");
        let split = Line::of(Tone::Plain, "a ##").and(Tone::Bad, "[error]");
        assert_eq!(split.text(), "a ##\\[error]");
    }
}
