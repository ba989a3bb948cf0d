//! The points table of one exercise.

use super::{
    page::{Line, Page, Tone, visible},
    words::{Words, say},
};
use crate::model::{CriterionReport, Points, Wording};
use comfy_table::{
    ColumnConstraint, ContentArrangement, ContentLineStyle, LineStyle, Table, TableStyle,
};

const MARKS: [(char, Tone); 4] = [
    ('✓', Tone::Good),
    ('✗', Tone::Bad),
    ('~', Tone::Warning),
    ('?', Tone::Warning),
];

/// A sign for a score, so that colour is never the only cue.
pub fn mark(score: Option<Points>, max: Points) -> (char, Tone) {
    MARKS[match score {
        Some(score) if score >= max => 0,
        Some(Points::ZERO) => 1,
        Some(_) => 2,
        None => 3,
    }]
}

pub fn points(score: Option<Points>, max: Points) -> String {
    format!(
        "{} {}/{max}",
        mark(score, max).0,
        score.map_or("–".into(), |score| score.to_string())
    )
}

/// Given, When and Expected; what the author left out is filled from the cases.
pub fn columns(words: Words, id: &str, wording: &Wording, cases: usize) -> [String; 3] {
    [
        words.text(&wording.given).unwrap_or(id).into(),
        words
            .text(&wording.when)
            .map_or_else(|| say!(words, "cases-run", count = cases), String::from),
        words
            .text(&wording.expected)
            .map_or_else(|| say!(words, "as-expected"), String::from),
    ]
}

pub fn row(words: Words, criterion: &CriterionReport) -> (String, [String; 3]) {
    (
        points(criterion.score, criterion.max),
        columns(
            words,
            &criterion.id,
            &criterion.wording,
            criterion.cases.len(),
        ),
    )
}

pub fn headings(words: Words) -> [String; 4] {
    ["points", "given", "when", "then"].map(|key| say!(words, key))
}

pub fn draw(page: &mut Page, words: Words, rows: Vec<(String, [String; 3])>, total: String) {
    let rule = LineStyle::new('├', '─', '┼', '┤');
    let style = TableStyle::new()
        .top_border(LineStyle::new('┌', '─', '┬', '┐'))
        .bottom_border(LineStyle::new('└', '─', '┴', '┘'));
    let sides = ContentLineStyle::new('│', '│', '│');
    let mut table = Table::new();
    table.load_style(
        style
            .header_lines(sides)
            .content_lines(sides)
            .header_separator(rule)
            .row_separator(rule),
    );
    table
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(page.width.min(110) as u16)
        .set_header(headings(words));
    // A function's name is not broken in two, if there is room to avoid it.
    let longest = |column: usize| {
        rows.iter()
            .flat_map(|(_, texts)| texts[column].split_whitespace())
            .map(|word| word.chars().count())
            .max()
    };
    let least = [0, 1, 2].map(|column| {
        comfy_table::Width::Fixed(longest(column).unwrap_or(0).min(page.width * 3 / 10) as u16 + 2)
    });
    table.set_constraints(
        [ColumnConstraint::ContentWidth]
            .into_iter()
            .chain(least.map(ColumnConstraint::LowerBoundary)),
    );
    for (points, texts) in rows {
        table.add_row([points].into_iter().chain(
            texts.map(|text| visible(&text.split_whitespace().collect::<Vec<_>>().join(" "))),
        ));
    }
    table.add_row([total, say!(words, "total"), String::new(), String::new()]);
    for (at, text) in table.lines().enumerate() {
        let mut line = Line::default();
        for (column, cell) in text.split('│').enumerate() {
            let marked = MARKS
                .iter()
                .find(|(mark, _)| column == 1 && cell.trim_start().starts_with(*mark));
            let tone = if column == 0 {
                Tone::Dim
            } else if at == 1 {
                Tone::Strong
            } else {
                marked.map_or(Tone::Plain, |(_, tone)| *tone)
            };
            line = line
                .and(Tone::Dim, if column > 0 { "│" } else { "" })
                .and(tone, cell);
        }
        page.push(line);
    }
}
