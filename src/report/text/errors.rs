//! The errors that stop a command. A mistake in a pack is shown at its line, as a compiler would.

use super::{
    feedback,
    line::{Line, visible},
    page::Page,
    tone::Tone,
};
use crate::model::{Error, Mistake, Place};
use crate::report::{view::View, words::say};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet, renderer::DecorStyle};
use itertools::Itertools;
use std::ops::Range;

const MOST_MISTAKES: usize = 50;
const LEAST_SNIPPET_WIDTH: usize = 60;
/// A width that no line reaches, and that sums of widths cannot overflow.
const ENDLESS_WIDTH: usize = usize::MAX / 8;

/// Words an error, with a terminal's colour codes.
pub fn render(error: &Error, view: &View) -> String {
    match error {
        Error::Pack(mistakes) => all_mistakes(mistakes, "the pack", view),
        Error::Marks(mistakes) => all_mistakes(mistakes, "the marks", view),
        Error::Usage(message) => unwrapped_error(message, view),
        Error::Refused(problem) | Error::Fault(problem) => {
            unwrapped_error(&view.words.problem(problem), view)
        }
        Error::Interrupted => format!("{}\n", say!(view.words, "interrupted")),
    }
}

/// Renders a plain error message. It is not wrapped, so that a path or a command in it can be
/// searched for and copied.
fn unwrapped_error(text: &str, view: &View) -> String {
    let mut page = Page::new(ENDLESS_WIDTH);
    let lead = Line::of(Tone::Bad, format!("{} ", say!(view.words, "error")));
    page.prose(lead, Tone::Plain, text);
    page.ansi()
}

fn all_mistakes(mistakes: &[Mistake], place: &str, view: &View) -> String {
    let mut parts = Vec::new();
    for each in mistakes.iter().take(MOST_MISTAKES) {
        parts.push(mistake(each, view));
    }
    if mistakes.len() > 1 {
        parts.push(format!("{} mistakes in {place}\n", mistakes.len()));
    }
    parts.join("\n")
}

/// Renders one mistake in a pack: the message, the line at fault, what to do, and how the pack's
/// own program failed.
pub fn mistake(mistake: &Mistake, view: &View) -> String {
    let message = mistake.message.lines().map(visible).join("\n");
    let mut group = Group::with_title(Level::ERROR.primary_title(message));
    if let Some(place) = &mistake.place {
        let snippet = Snippet::source(&*place.source)
            .path(&*place.file)
            .annotation(AnnotationKind::Primary.span(underlined(place)));
        group = group.element(snippet);
    }
    if let Some(help) = &mistake.help {
        group = group.element(Level::HELP.message(visible(help)));
    }
    let renderer = Renderer::styled()
        .decor_style(DecorStyle::Ascii)
        .term_width(view.width.max(LEAST_SNIPPET_WIDTH));
    let mut page = view.page();
    if let Some(failure) = &mistake.failure {
        feedback::failure(&mut page, view, failure);
    }
    format!("{}\n{}", renderer.render(&[group]), page.ansi())
}

/// Returns the bytes to underline: the place's span in whole characters, and no further than the
/// end of its first line.
fn underlined(place: &Place) -> Range<usize> {
    let source = &place.source;
    let start = char_start(source, place.span.start);
    let end = char_start(source, place.span.end.max(start));
    match source[start..end].find('\n') {
        Some(length) => start..start + length,
        None => start..end,
    }
}

/// Returns the start of the character that holds this byte, or the end of the text.
fn char_start(text: &str, byte: usize) -> usize {
    let mut start = byte.min(text.len());
    while !text.is_char_boundary(start) {
        start -= 1;
    }
    start
}
