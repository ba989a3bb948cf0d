//! A statement's Markdown, for a terminal.
//!
//! Markdown reads well as it is, so little is changed: headings stand out, paragraphs and list
//! items are refilled to the page, fenced code is indented, and the stars of bold text are dropped.
//! The parser finds those blocks. All that lies between them, such as a table, is shown as it was
//! written.

use super::{line::Line, page::Page, tone::Tone};
use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Options, Parser, Tag, TagEnd};
use std::{iter::Peekable, ops::Range};

const BOLD: &str = "**";

/// The parser's events, each with its range in the source.
type Events<'a> = Peekable<OffsetIter<'a>>;

/// A stretch of the source that is drawn in a way of its own.
struct MarkdownBlock {
    style: BlockStyle,
    range: Range<usize>,
    text: String,
}

enum BlockStyle {
    Heading,
    /// A paragraph, or the text of a list's item.
    Prose,
    FencedCode,
}

pub fn draw(page: &mut Page, source: &str) {
    let mut drawn_up_to = 0;
    for block in blocks(source) {
        let line_start = start_of_line(source, block.range.start);
        draw_as_written(page, source.get(drawn_up_to..line_start).unwrap_or(""));
        match block.style {
            BlockStyle::Heading => page.say(Tone::Strong, &block.text),
            BlockStyle::Prose => {
                // The lead is what precedes the prose on its line: its indent and any list marker.
                let lead = Line::of(Tone::Plain, &source[line_start..block.range.start]);
                page.prose(lead, Tone::Plain, &block.text);
            }
            BlockStyle::FencedCode => {
                for line in block.text.lines() {
                    page.push(Line::of(Tone::Plain, format!("    {line}")));
                }
            }
        }
        drawn_up_to = end_of_line(source, block.range.end);
    }
    draw_as_written(page, &source[drawn_up_to..]);
}

fn draw_as_written(page: &mut Page, source: &str) {
    for line in source.lines() {
        if line.trim().is_empty() {
            page.gap();
        } else {
            page.push(Line::of(Tone::Plain, line));
        }
    }
}

fn start_of_line(source: &str, offset: usize) -> usize {
    source[..offset].rfind('\n').map_or(0, |found| found + 1)
}

/// Extends the `end` of a range to just past the break of the range's last line.
fn end_of_line(source: &str, end: usize) -> usize {
    if source[..end].ends_with('\n') {
        return end;
    }
    match source[end..].find('\n') {
        Some(length) => end + length + 1,
        None => source.len(),
    }
}

fn blocks(source: &str) -> Vec<MarkdownBlock> {
    let parser = Parser::new_ext(source, Options::ENABLE_TABLES);
    let mut events = parser.into_offset_iter().peekable();
    let mut blocks = Vec::new();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(Tag::Heading { .. }) => blocks.push(MarkdownBlock {
                style: BlockStyle::Heading,
                range,
                text: take_prose(&mut events, source).map_or(String::new(), |it| it.text),
            }),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => blocks.push(MarkdownBlock {
                style: BlockStyle::FencedCode,
                range,
                text: take_text(&mut events),
            }),
            Event::Start(
                Tag::CodeBlock(_) | Tag::Table(_) | Tag::BlockQuote(_) | Tag::HtmlBlock,
            ) => skip_to(&mut events, range.end),
            _ => {}
        }
        // The text of a list's item need not be in a paragraph, so any event may come before prose.
        if let Some(prose) = take_prose(&mut events, source) {
            blocks.push(prose);
        }
    }
    blocks
}

fn skip_to(events: &mut Events, end: usize) {
    while events.next_if(|(_, range)| range.start < end).is_some() {}
}

fn take_text(events: &mut Events) -> String {
    let mut text = String::new();
    while let Some((Event::Text(part), _)) = events.next() {
        text += &part;
    }
    text
}

/// Takes the running text that comes next, if any does. It is copied from the source, so that
/// `__init__`, `a*b*c` and `<stdio.h>` stay as the author wrote them.
fn take_prose(events: &mut Events, source: &str) -> Option<MarkdownBlock> {
    let mut whole: Option<Range<usize>> = None;
    let mut bold_marks = Vec::new();
    while let Some((event, range)) = events.next_if(|(event, _)| is_inline(event)) {
        if event == Event::Start(Tag::Strong) && source[range.clone()].starts_with(BOLD) {
            bold_marks.extend([range.start, range.end - BOLD.len()]);
        }
        let whole = whole.get_or_insert(range.clone());
        whole.end = whole.end.max(range.end);
    }
    let range = whole?;
    let mut text = String::new();
    let mut copied_up_to = range.start;
    for offset in bold_marks.into_iter().sorted() {
        text += &source[copied_up_to..offset];
        copied_up_to = offset + BOLD.len();
    }
    text += &source[copied_up_to..range.end];
    Some(MarkdownBlock {
        style: BlockStyle::Prose,
        range,
        text: text.lines().map(str::trim).join(" "),
    })
}

fn is_inline(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_)
            | Event::Code(_)
            | Event::InlineHtml(_)
            | Event::SoftBreak
            | Event::HardBreak
            | Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image)
    )
}

#[cfg(test)]
mod tests {
    use super::{Page, draw};

    fn drawn(source: &str) -> String {
        let mut page = Page::new(40);
        draw(&mut page, source);
        page.text()
    }

    #[test]
    fn paragraphs_are_refilled_and_code_is_indented() {
        let source = "# Sum\n\n\nAdd **two**\nnumbers.\n```\n1  2\n```\nDone.";
        assert_eq!(drawn(source), "Sum\n\nAdd two numbers.\n    1  2\nDone.\n");
    }

    #[test]
    fn an_item_hangs_under_its_own_marker() {
        let source = "1. Read the two numbers, which are on one line.\n   - Add.\n2. Print.\n";
        let expected =
            "1. Read the two numbers, which are on\n   one line.\n   - Add.\n2. Print.\n";
        assert_eq!(drawn(source), expected);
    }

    #[test]
    fn code_that_looks_like_markup_is_kept() {
        let source = "__init__ a*b*c `2**n` <stdio.h> [a](b)\n";
        assert_eq!(drawn(source), source);
    }

    #[test]
    fn all_other_blocks_stay_as_written() {
        let source =
            "| a | b |\n|---|---|\n| 1 | 2 |\n\n> x\n> y\n\n    code\n\n---\n\n[1]: b.md\n";
        assert_eq!(drawn(source), source);
    }
}
