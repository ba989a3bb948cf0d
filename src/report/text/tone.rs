//! The roles that a stretch of text can have, and how a terminal shows each.

use anstyle::{AnsiColor, Style};
use serde::Serialize;

/// The role of a stretch of text. In HTML, a tone's name is a class of the style sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Tone {
    Plain,
    Strong,
    Dim,
    Good,
    Bad,
    Warning,
    /// A changed line of a diff, as it should have been.
    Expected,
    /// The very words that differ in such a line.
    ExpectedWord,
    /// A changed line of a diff, as the program gave it.
    Actual,
    /// The very words that differ in such a line.
    ActualWord,
    /// Input, where it stands among the output.
    Typed,
}

impl Tone {
    pub fn style(self) -> Style {
        match self {
            Tone::Plain => Style::new(),
            Tone::Strong => Style::new().bold(),
            Tone::Dim => Style::new().dimmed(),
            Tone::Good => AnsiColor::Green.on_default().bold(),
            Tone::Bad => AnsiColor::Red.on_default().bold(),
            Tone::Warning => AnsiColor::Yellow.on_default().bold(),
            Tone::Expected => AnsiColor::Green.on_default(),
            Tone::ExpectedWord => AnsiColor::Green.on_default().invert(),
            Tone::Actual => AnsiColor::Red.on_default(),
            Tone::ActualWord => AnsiColor::Red.on_default().invert(),
            Tone::Typed => AnsiColor::Cyan.on_default().bold(),
        }
    }
}
