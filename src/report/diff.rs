//! Draws a difference: unified or side by side, with the changed words marked and a caret at the first.

use super::{
    View,
    cells::{Paint, cells, rows},
    page::{Line, Page, Tone, code_point},
    words::say,
};
use crate::compare::text::{canonical, same};
use crate::model::{Difference, Excerpt};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::ops::Range;

/// One line of one side.
#[derive(Clone)]
struct Text<'a> {
    bytes: &'a [u8],
    number: usize,
    typed: Vec<Range<usize>>,
    /// Where the first difference is, if it is in this line.
    caret: Option<usize>,
}

enum Row<'a> {
    Same(Text<'a>),
    Changed(Option<Text<'a>>, Option<Text<'a>>),
}

/// The lines before the one with the difference, and the lines from it on.
fn split(excerpt: &Excerpt) -> (Vec<Text<'_>>, Vec<Text<'_>>) {
    let (mut before, mut from, mut start) = (Vec::new(), Vec::new(), 0);
    for (index, bytes) in excerpt
        .text
        .split_inclusive(|&byte| byte == b'\n')
        .enumerate()
    {
        let end = start + bytes.len();
        let typed = excerpt
            .typed
            .iter()
            .filter(|typed| (start..end).contains(&typed.start));
        let typed = typed
            .map(|typed| typed.start - start..typed.end.saturating_sub(start))
            .collect();
        let is_before = end <= excerpt.at && bytes.ends_with(b"\n");
        let caret = (!is_before && from.is_empty()).then(|| excerpt.at.saturating_sub(start));
        let text = Text {
            bytes,
            number: excerpt.first_line.saturating_add(index),
            typed,
            caret,
        };
        if is_before { &mut before } else { &mut from }.push(text);
        start = end;
    }
    (before, from)
}

fn align(difference: &Difference) -> Vec<Row<'_>> {
    let ((_, expected), (before, actual)) =
        (split(&difference.expected), split(&difference.actual));
    let keys = |lines: &[Text]| {
        lines
            .iter()
            .map(|line| canonical(line.bytes, &difference.tolerance))
            .collect::<Vec<_>>()
    };
    let mut steps = capture_diff_slices(Algorithm::Myers, &keys(&expected), &keys(&actual));
    // Two windows end at different places, which is no difference of the texts.
    if difference.expected.more + difference.actual.more > 0 && steps.len() > 2 {
        steps.pop_if(|step| step.tag() != DiffTag::Equal);
    }
    let mut rows: Vec<Row> = before.into_iter().map(Row::Same).collect();
    for step in steps {
        let (left, right) = (&expected[step.old_range()], &actual[step.new_range()]);
        rows.extend((0..left.len().max(right.len())).map(|at| {
            match (left.get(at).cloned(), right.get(at).cloned()) {
                (Some(a), Some(b))
                    if b.caret.is_none() && same(a.bytes, b.bytes, &difference.tolerance) =>
                {
                    Row::Same(b)
                }
                (a, b) => Row::Changed(a, b),
            }
        }));
    }
    rows
}

/// The bytes of each line that the other lacks, by whole words.
fn changed_words(left: &[u8], right: &[u8]) -> [Vec<Range<usize>>; 2] {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let [a, b] = [left, right].map(|line| {
        line.chunk_by(|a, b| is_word(a) && is_word(b))
            .take(1500)
            .collect::<Vec<_>>()
    });
    let offset =
        |words: &[&[u8]], count: usize| words[..count].iter().map(|word| word.len()).sum::<usize>();
    // Lines of one shape are compared field by field: two swapped numbers are two wrong numbers.
    let is_one_shape = a.len() == b.len()
        && a.iter()
            .zip(&b)
            .all(|(a, b)| a == b || is_word(&a[0]) && is_word(&b[0]));
    let placed = |words: &[&[u8]]| -> Vec<_> {
        words
            .iter()
            .enumerate()
            .map(|(at, word)| (is_one_shape.then_some(at), word.to_vec()))
            .collect()
    };
    let steps = capture_diff_slices(Algorithm::Myers, &placed(&a), &placed(&b));
    let mut ranges = [Vec::new(), Vec::new()];
    for (at, step) in steps.iter().enumerate() {
        // A lone space between two changes is not worth showing as common.
        let is_bridge = at > 0 && at + 1 < steps.len() && a[step.old_range()] == [b" "];
        if step.tag() != DiffTag::Equal || is_bridge {
            ranges[0].push(offset(&a, step.old_range().start)..offset(&a, step.old_range().end));
            ranges[1].push(offset(&b, step.new_range().start)..offset(&b, step.new_range().end));
        }
    }
    ranges
}

struct Drawing<'a> {
    page: &'a mut Page,
    view: &'a View,
    difference: &'a Difference,
    digits: usize,
    has_caret: bool,
}

pub fn draw(page: &mut Page, view: &View, difference: &Difference, title: &str, sides: [&str; 2]) {
    let rows = align(difference);
    let last = |excerpt: &Excerpt| {
        excerpt
            .first_line
            .saturating_add(excerpt.text.iter().filter(|&&byte| byte == b'\n').count())
    };
    let digits = last(&difference.expected)
        .max(last(&difference.actual))
        .to_string()
        .len();
    let mut drawing = Drawing {
        page,
        view,
        difference,
        digits,
        has_caret: false,
    };
    drawing.heading(title, sides);

    let (context, most) = if view.full { (5, usize::MAX) } else { (3, 6) };
    let changed: Vec<usize> = (0..rows.len())
        .filter(|&at| matches!(rows[at], Row::Changed(..)))
        .collect();
    let end = changed.get(most).copied().unwrap_or(rows.len());
    let is_near = |at: usize| {
        changed
            .iter()
            .take(most)
            .any(|&other| other.abs_diff(at) <= context)
    };
    let mut folded = difference.actual.first_line.saturating_sub(1);
    for (at, row) in rows[..end].iter().enumerate() {
        // Folding a single line would save nothing.
        if !(is_near(at) || folded == 0 && (at + 1 == end || is_near(at + 1))) {
            folded += 1;
            continue;
        }
        drawing.fold("equal-lines", std::mem::take(&mut folded));
        drawing.row(row);
    }
    match (rows.len() - end).saturating_add(difference.actual.more.max(difference.expected.more)) {
        0 => drawing.fold("equal-lines", folded),
        more => drawing.fold("more-lines", more.saturating_add(folded)),
    }
}

impl Drawing<'_> {
    fn column_width(&self) -> usize {
        let gutter = self.digits + 5;
        let room = if self.view.side_by_side {
            (self.page.width - 3) / 2
        } else {
            self.page.width - 2
        };
        room.saturating_sub(gutter).max(8)
    }

    fn heading(&mut self, title: &str, [expected, actual]: [&str; 2]) {
        let (minus, plus) = (
            Line::of(Tone::Expected, format!("- {expected}")),
            Line::of(Tone::Actual, format!("+ {actual}")),
        );
        let mut line = Line::of(Tone::Strong, format!("  {title}"));
        if !self.view.side_by_side {
            line = line
                .and(Tone::Plain, "   ")
                .then(&minus)
                .and(Tone::Plain, "   ")
                .then(&plus);
        }
        if !self.difference.actual.typed.is_empty() {
            line = line.and(
                Tone::Typed,
                format!("   ‹{}›", say!(self.view.words, "typed")),
            );
        }
        self.page.push(line);
        if self.view.side_by_side {
            self.beside(vec![minus], vec![plus]);
        }
    }

    fn fold(&mut self, key: &str, count: usize) {
        if count > 0 {
            let text = say!(self.view.words, key, count = count);
            self.page.push(Line::of(
                Tone::Dim,
                format!("    {:1$} ┆ {text}", "", self.digits),
            ));
        }
    }

    fn row(&mut self, row: &Row) {
        let (left, right) = match row {
            Row::Same(text) => {
                let lines = self.side(
                    text,
                    ' ',
                    &Paint {
                        typed: &text.typed,
                        ..Paint::plain(Tone::Plain)
                    },
                    false,
                );
                (
                    if self.view.side_by_side {
                        lines.clone()
                    } else {
                        Vec::new()
                    },
                    lines,
                )
            }
            Row::Changed(expected, actual) => {
                let words = match (expected, actual) {
                    (Some(a), Some(b)) => changed_words(a.bytes, b.bytes),
                    // An empty line is shown by its line break.
                    _ => [expected, actual].map(|text| {
                        text.iter()
                            .filter(|text| text.bytes.trim_ascii().is_empty())
                            .map(|text| 0..text.bytes.len())
                            .collect()
                    }),
                };
                let caret = !std::mem::replace(&mut self.has_caret, true);
                let left = expected.as_ref().map(|text| {
                    let paint = Paint {
                        tone: Tone::Expected,
                        word_tone: Tone::ExpectedWord,
                        words: &words[0],
                        typed: &text.typed,
                    };
                    self.side(text, '-', &paint, caret && actual.is_none())
                });
                let right = actual.as_ref().map(|text| {
                    self.side(
                        text,
                        '+',
                        &Paint {
                            tone: Tone::Actual,
                            word_tone: Tone::ActualWord,
                            words: &words[1],
                            typed: &text.typed,
                        },
                        caret,
                    )
                });
                (left.unwrap_or_default(), right.unwrap_or_default())
            }
        };
        match self.view.side_by_side {
            true => self.beside(left, right),
            false => left
                .iter()
                .chain(&right)
                .for_each(|line| self.page.push(Line::of(Tone::Plain, "  ").then(line))),
        }
    }

    fn beside(&mut self, left: Vec<Line>, right: Vec<Line>) {
        let middle = self.column_width() + self.digits + 8;
        for at in 0..left.len().max(right.len()) {
            let [left, right] =
                [&left, &right].map(|lines| lines.get(at).cloned().unwrap_or_default());
            self.page.push(
                Line::of(Tone::Plain, "  ")
                    .then(&left)
                    .padded(middle)
                    .then(&right),
            );
        }
    }

    /// One side's line, wrapped behind its gutter.
    fn side(&self, text: &Text, sign: char, paint: &Paint, caret: bool) -> Vec<Line> {
        let (digits, width) = (self.digits, self.column_width());
        let focus = text
            .caret
            .or(paint.words.first().map(|word| word.start))
            .unwrap_or(0);
        let (rows, (row, column)) = rows(
            &cells(text.bytes, paint),
            width,
            if self.view.full { 9 } else { 3 },
            focus,
        );
        let gutter = |sign: char, number: String| {
            Line::of(paint.tone, format!("{sign} ")).and(Tone::Dim, format!("{number:>digits$} │ "))
        };
        let number = |at: usize| {
            if at == 0 {
                text.number.to_string()
            } else {
                String::new()
            }
        };
        let mut lines: Vec<Line> = rows
            .iter()
            .enumerate()
            .map(|(at, row)| gutter(sign, number(at)).then(row))
            .collect();
        if caret {
            let label = self.caret_label();
            let (needed, blank) = (label.chars().count() + 2, gutter(' ', String::new()));
            let marks = if column + needed <= width {
                vec![format!("{:column$}^ {label}", "")]
            } else if column >= needed {
                vec![format!("{label:>0$} ^", column - 1)]
            } else {
                [format!("{:column$}^", "")]
                    .into_iter()
                    .chain(textwrap::wrap(&label, width).into_iter().map(String::from))
                    .collect()
            };
            lines.splice(
                row + 1..row + 1,
                marks
                    .iter()
                    .map(|mark| blank.clone().and(Tone::Warning, mark)),
            );
        }
        lines
    }

    /// Characters beyond ASCII are named, because two of them may look the same.
    fn caret_label(&self) -> String {
        let difference = self.difference;
        let label = say!(
            self.view.words,
            "position",
            line = difference.line,
            column = difference.column
        );
        let first = |excerpt: &Excerpt| {
            excerpt
                .text
                .get(excerpt.at..)?
                .utf8_chunks()
                .next()?
                .valid()
                .chars()
                .next()
        };
        let is_latin = |c: char| c < '\u{a0}' || ('À'..='ÿ').contains(&c);
        match first(&difference.expected).zip(first(&difference.actual)) {
            Some((a, b)) if !(is_latin(a) && is_latin(b)) => {
                format!("{label}: {} ≠ {}", code_point(b), code_point(a))
            }
            _ => label,
        }
    }
}
