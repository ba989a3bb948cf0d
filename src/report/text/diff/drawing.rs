//! Lays out the rows of a diff on a page: the two sides one under the other, or next to each other.

use super::{
    align::{DiffLine, DiffRow, align},
    caret,
    fold::{DiffExtent, Folded, fold},
    words::ChangedWords,
};
use crate::model::{Difference, Excerpt};
use crate::report::{
    text::{
        glyphs::{Paint, glyphs},
        line::Line,
        page::Page,
        tone::Tone,
        wrap::Wrapped,
    },
    view::View,
    words::say,
};
use itertools::Itertools;

const MARGIN: &str = "  ";
/// The columns between two sides that are next to each other.
const BETWEEN_SIDES: usize = 1;
/// The columns of a gutter such as `- 12 │ `, apart from its number.
const AROUND_NUMBER: usize = 5;
const LEAST_TEXT_WIDTH: usize = 8;

/// What a diff's heading calls its two sides.
#[derive(Clone, Copy)]
pub struct SideNames<'a> {
    pub expected: &'a str,
    pub actual: &'a str,
}

/// Draws a difference under a title, with a caret at the first character that differs.
pub fn draw(page: &mut Page, view: &View, difference: &Difference, title: &str, sides: SideNames) {
    let words = view.words;
    let extent = if view.full {
        DiffExtent::FULL
    } else {
        DiffExtent::BRIEF
    };
    let last_number = last_line(&difference.expected).max(last_line(&difference.actual));
    let mut drawing = Drawing {
        page,
        view,
        difference,
        extent,
        digits: last_number.to_string().len(),
        caret_label: Some(caret::label(words, difference)),
    };
    drawing.heading(title, sides);
    for folded in fold(&align(difference), difference, extent) {
        match folded {
            Folded::Row(DiffRow::Same(line)) => drawing.same_row(line),
            Folded::Row(DiffRow::Changed { expected, actual }) => {
                drawing.changed_row(expected.as_ref(), actual.as_ref());
            }
            Folded::EqualLines(count) => drawing.remark(&say!(words, "equal-lines", count = count)),
            Folded::MoreLines(count) => drawing.remark(&say!(words, "more-lines", count = count)),
        }
    }
}

fn last_line(excerpt: &Excerpt) -> usize {
    let breaks = excerpt.text.iter().filter(|&&byte| byte == b'\n').count();
    excerpt.first_line.saturating_add(breaks)
}

struct Drawing<'a> {
    page: &'a mut Page,
    view: &'a View,
    difference: &'a Difference,
    extent: DiffExtent,
    /// The width of the line numbers.
    digits: usize,
    /// The caret's label, until it is drawn: a diff has only one caret.
    caret_label: Option<String>,
}

impl Drawing<'_> {
    fn heading(&mut self, title: &str, sides: SideNames) {
        let expected = Line::of(Tone::Expected, format!("- {}", sides.expected));
        let actual = Line::of(Tone::Actual, format!("+ {}", sides.actual));
        let mut line = Line::of(Tone::Strong, format!("{MARGIN}{title}"));
        if !self.view.side_by_side {
            line = line.and(Tone::Plain, "   ").then(&expected);
            line = line.and(Tone::Plain, "   ").then(&actual);
        }
        if !self.difference.actual.typed.is_empty() {
            let typed = say!(self.view.words, "typed");
            line = line.and(Tone::Typed, format!("   ‹{typed}›"));
        }
        self.page.push(line);
        if self.view.side_by_side {
            self.push_sides(vec![expected], vec![actual]);
        }
    }

    /// Draws our own words among the lines, behind a broken gutter.
    fn remark(&mut self, text: &str) {
        let no_number = " ".repeat(self.digits);
        let line = Line::of(Tone::Dim, format!("{MARGIN}  {no_number} ┆ {text}"));
        self.page.push(line);
    }

    fn same_row(&mut self, line: &DiffLine) {
        let drawn = self.lay_out_line(line, ' ', &Paint::plain(&line.typed), None);
        if self.view.side_by_side {
            self.push_sides(drawn.clone(), drawn);
        } else {
            self.push_sides(Vec::new(), drawn);
        }
    }

    fn changed_row(&mut self, expected: Option<&DiffLine>, actual: Option<&DiffLine>) {
        let changed = ChangedWords::between(expected.map(|it| it.bytes), actual.map(|it| it.bytes));
        let mut left = Vec::new();
        let mut right = Vec::new();
        // The program's own line comes first, so that it gets the caret if there is such a line.
        if let Some(line) = actual {
            let paint = Paint {
                tone: Tone::Actual,
                word_tone: Tone::ActualWord,
                changed_words: &changed.actual,
                typed: &line.typed,
            };
            let caret_label = self.caret_label.take();
            right = self.lay_out_line(line, '+', &paint, caret_label);
        }
        if let Some(line) = expected {
            let paint = Paint {
                tone: Tone::Expected,
                word_tone: Tone::ExpectedWord,
                changed_words: &changed.expected,
                typed: &line.typed,
            };
            let caret_label = self.caret_label.take();
            left = self.lay_out_line(line, '-', &paint, caret_label);
        }
        self.push_sides(left, right);
    }

    /// Adds the expected side's lines and the actual side's, one under the other or side by side.
    fn push_sides(&mut self, left: Vec<Line>, right: Vec<Line>) {
        if !self.view.side_by_side {
            for line in left.iter().chain(&right) {
                self.page.push(Line::of(Tone::Plain, MARGIN).then(line));
            }
            return;
        }
        let middle = MARGIN.len() + self.gutter_width() + self.text_width() + BETWEEN_SIDES;
        for pair in left.into_iter().zip_longest(right) {
            let (left, right) = pair.or_default();
            let left = Line::of(Tone::Plain, MARGIN).then(&left);
            self.page.push(left.padded(middle).then(&right));
        }
    }

    /// Lays out one side's line behind its gutter, wrapped and clipped around its first change.
    /// Adds a caret if it is given a label.
    fn lay_out_line(
        &self,
        line: &DiffLine,
        sign: char,
        paint: &Paint,
        caret_label: Option<String>,
    ) -> Vec<Line> {
        let width = self.text_width();
        let first_change = paint.changed_words.first().map(|word| word.start);
        let focus_byte = line.first_difference.or(first_change).unwrap_or(0);
        let wrapped = Wrapped::new(&glyphs(line.bytes, paint), width, focus_byte);
        let Wrapped { rows, focus } = wrapped.clipped(self.extent.rows_per_line);

        let mut drawn = Vec::new();
        let mut number = line.number.to_string();
        for (index, row) in rows.iter().enumerate() {
            drawn.push(self.gutter(paint.tone, sign, &number).then(row));
            number.clear();
            if let Some(label) = &caret_label
                && index == focus.row
            {
                for text in caret::lines(label, focus.column, width) {
                    drawn.push(self.gutter(paint.tone, ' ', "").and(Tone::Warning, text));
                }
            }
        }
        drawn
    }

    fn gutter(&self, tone: Tone, sign: char, number: &str) -> Line {
        let digits = self.digits;
        Line::of(tone, format!("{sign} ")).and(Tone::Dim, format!("{number:>digits$} │ "))
    }

    fn gutter_width(&self) -> usize {
        self.digits + AROUND_NUMBER
    }

    /// Returns the columns that one side has for its text.
    fn text_width(&self) -> usize {
        let mut side = self.page.width - MARGIN.len();
        if self.view.side_by_side {
            side = (side - BETWEEN_SIDES) / 2;
        }
        side.saturating_sub(self.gutter_width())
            .max(LEAST_TEXT_WIDTH)
    }
}
