//! The cells of a CSV file, found in place.

use crate::model::{
    Points,
    text::{Decoded, fold},
};
use std::ops::Range;

/// A CSV file as the places of its cells. A library would parse it, but not write it back as it was.
pub struct Grid {
    pub file: Decoded,
    pub separator: char,
    pub rows: Vec<Vec<Range<usize>>>,
}

pub fn split(text: &str, separator: char) -> Vec<Vec<Range<usize>>> {
    let (mut rows, mut row, mut start, mut is_quoted) = (Vec::new(), Vec::new(), 0, false);
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        if c == '"' && text[start..].trim_start_matches(' ').starts_with('"') {
            is_quoted = !is_quoted;
        } else if !is_quoted && (c == separator || c == '\n' || c == '\r') {
            row.push(start..at);
            start = text.len().min(at + 1);
            rows.extend((c != separator).then(|| std::mem::take(&mut row)));
        }
    }
    rows
}

impl Grid {
    pub fn cell(&self, row: usize, column: usize) -> String {
        let raw = self.rows[row]
            .get(column)
            .map_or("", |range| self.file.text[range.clone()].trim());
        raw.strip_prefix('"')
            .and_then(|raw| raw.strip_suffix('"'))
            .map_or(raw.into(), |inner| {
                inner.replace("\"\"", "\"").trim().into()
            })
    }

    pub fn find(&self, row: usize, test: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.rows[row].len())
            .filter(|&column| test(&fold(&self.cell(row, column)).replace('_', " ")))
            .collect()
    }

    pub fn below(&self, header: usize) -> Range<usize> {
        header + 1..self.rows.len()
    }
}

/// `1.000,00` and `1,000.00` are told apart by which sign comes last.
pub fn number(text: &str) -> Option<Points> {
    let decimal = text.rfind(['.', ',']).unwrap_or(text.len());
    format!(
        "{}.{}",
        text[..decimal].replace(['.', ',', ' ', '\u{a0}'], ""),
        text.get(decimal + 1..).unwrap_or("")
    )
    .parse()
    .ok()
}
