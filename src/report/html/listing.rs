//! One source file, highlighted, with its failing lines and the teacher's comments on its lines.

use super::{
    audience::{Audience, InputBox},
    markup::Markup,
};
use crate::class::Field;
use crate::model::{Clue, ExerciseReport, Hint, Listing, Result, Site, file_name, text::shorten};
use crate::report::{
    text::{picture::picture, sheet::Sheet},
    words::{Words, say},
};
use crate::syntax::{Highlight, highlights};
use serde::Serialize;
use std::ops::RangeInclusive;

const LONGEST_FAULT: usize = 160;

/// The values of `listing.html`.
#[derive(Serialize)]
struct ListingValues<'a> {
    file: &'a str,
    is_live: bool,
    lines: Vec<CodeLine<'a>>,
    more: Option<String>,
}

#[derive(Default, Serialize)]
struct CodeLine<'a> {
    /// Counted within its cell, in a notebook.
    number: usize,
    /// The number of the cell that starts here.
    cell: Option<usize>,
    /// Each stretch of text, after the name of its class in the style sheet.
    spans: Vec<(&'static str, String)>,
    /// What went wrong at this line.
    fault: Option<String>,
    comment: Option<&'a str>,
    input: Option<InputBox>,
    /// The number of the stretch that it shares with another work, and that stretch's colour.
    stretch: Option<usize>,
    tint: usize,
}

/// Lines that match some in another work.
pub struct Tinted {
    pub lines: RangeInclusive<usize>,
    pub stretch: usize,
    pub tint: usize,
}

pub fn render(
    sheet: Sheet,
    exercise: &ExerciseReport,
    listing: &Listing,
    audience: Audience,
) -> Result<Markup> {
    let words = sheet.view.words;
    let mut lines = highlighted_lines(listing);
    mark_faults(&mut lines, words, exercise, listing);
    let comments = sheet.submission.line_comments.iter();
    for comment in comments.filter(|it| it.file == listing.file) {
        if let Some(line) = line_at(&mut lines, comment.line) {
            line.comment = Some(&comment.comment);
            line.input =
                audience.input_box(Field::Line(format!("{}:{}", comment.file, comment.line)));
        }
    }
    render_lines(
        words,
        listing,
        lines,
        matches!(audience, Audience::Marker(_)),
    )
}

pub fn with_tints(words: Words, listing: &Listing, tinted: &[Tinted]) -> Result<Markup> {
    let mut lines = highlighted_lines(listing);
    for part in tinted {
        for number in part.lines.clone() {
            if let Some(line) = line_at(&mut lines, number) {
                line.stretch = Some(part.stretch);
                line.tint = part.tint;
            }
        }
    }
    render_lines(words, listing, lines, false)
}

fn render_lines(
    words: Words,
    listing: &Listing,
    mut lines: Vec<CodeLine>,
    is_live: bool,
) -> Result<Markup> {
    number_lines(&mut lines, &listing.cells);
    let values = ListingValues {
        file: &listing.file,
        is_live,
        lines,
        more: (listing.more > 0).then(|| say!(words, "more-lines", count = listing.more)),
    };
    Markup::render(words, "listing.html", &values)
}

fn highlighted_lines<'a>(listing: &Listing) -> Vec<CodeLine<'a>> {
    let text = &*listing.text;
    let found = listing.grammar.map(|grammar| highlights(grammar, text));
    let mut lines = vec![CodeLine::default()];
    let mut done = 0;
    for (range, highlight) in found.unwrap_or_default() {
        add_text(&mut lines, "", &text[done..range.start]);
        done = range.end;
        add_text(&mut lines, class_of(highlight), &text[range]);
    }
    add_text(&mut lines, "", &text[done..]);
    lines.pop_if(|last| last.spans.is_empty());
    lines
}

/// Adds text to the last line, and starts a new one at each line break.
fn add_text(lines: &mut Vec<CodeLine>, class: &'static str, text: &str) {
    for (index, part) in text.split('\n').enumerate() {
        if index > 0 {
            lines.push(CodeLine::default());
        }
        if let Some(line) = lines.last_mut().filter(|_| !part.is_empty()) {
            line.spans.push((class, with_pictures(part)));
        }
    }
}

/// Draws the characters that would hide, or turn the text around. A tab is only indentation here.
fn with_pictures(code: &str) -> String {
    let mut shown = String::new();
    for c in code.chars() {
        match picture(c).filter(|_| c != '\t') {
            Some(picture) => shown += &picture,
            None => shown.push(c),
        }
    }
    shown
}

fn class_of(highlight: Highlight) -> &'static str {
    match highlight {
        Highlight::Comment => "com",
        Highlight::Text => "str",
        Highlight::Literal => "lit",
        Highlight::Keyword => "key",
        Highlight::Type => "typ",
        Highlight::Function => "fun",
    }
}

fn number_lines(lines: &mut [CodeLine], cells: &[usize]) {
    let mut number = 0;
    for (index, line) in lines.iter_mut().enumerate() {
        line.cell = cells
            .iter()
            .rposition(|&start| start == index + 1)
            .map(|it| it + 1);
        number = if line.cell.is_some() { 1 } else { number + 1 };
        line.number = number;
    }
}

fn mark_faults(lines: &mut [CodeLine], words: Words, exercise: &ExerciseReport, listing: &Listing) {
    for failure in exercise.criteria.iter().flat_map(|it| it.failures()) {
        if let (Some(hint), Some(site)) = (&failure.hint, &failure.site) {
            mark_hint(lines, words, hint, site, listing);
        }
        for Clue { hint, site } in &failure.clues {
            site.iter()
                .for_each(|site| mark_hint(lines, words, hint, site, listing));
        }
        if let Some(number) = failure.line_in(&listing.file, &listing.cells)
            && let Some(line) = line_at(lines, number)
        {
            let fault = shorten(&words.problem(&failure.problem), LONGEST_FAULT);
            line.fault.get_or_insert(fault);
        }
    }
}

fn mark_hint(lines: &mut [CodeLine], words: Words, hint: &Hint, site: &Site, listing: &Listing) {
    if file_name(&site.file) == file_name(&listing.file)
        && let Some(line) = line_at(lines, site.line)
    {
        line.fault.get_or_insert(words.hint(hint));
    }
}

fn line_at<'a, 'b>(lines: &'a mut [CodeLine<'b>], number: usize) -> Option<&'a mut CodeLine<'b>> {
    lines.get_mut(number.checked_sub(1)?)
}
