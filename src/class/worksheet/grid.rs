//! The cells of a CSV file, found and changed in place.
//!
//! A library would parse the file, but not write it back as it was. So a cell is kept as its range
//! in the file's text, and a change replaces only that range.

use crate::model::{
    Points,
    text::{Decoded, fold},
};
use std::{collections::BTreeMap, mem, ops::Range};

pub struct Grid {
    file: Decoded,
    pub separator: char,
    /// Each row's cells, as byte ranges of the file's text.
    rows: Vec<Vec<Range<usize>>>,
}

/// New text for a range of the file.
pub struct CellEdit {
    range: Range<usize>,
    text: String,
}

impl Grid {
    pub fn new(bytes: &[u8], separator: char) -> Grid {
        let file = Decoded::new(bytes);
        Grid {
            rows: split(&file.text, separator),
            file,
            separator,
        }
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.rows.len()
    }

    pub fn rows_below(&self, row: usize) -> Range<usize> {
        row + 1..self.rows.len()
    }

    pub fn columns(&self, row: usize) -> Range<usize> {
        0..self.rows[row].len()
    }

    /// Returns a cell's text, without its quotes and the spaces around it. A cell past the end of
    /// the row is empty.
    pub fn cell(&self, row: usize, column: usize) -> String {
        let Some(range) = self.rows[row].get(column) else {
            return String::new();
        };
        let raw = self.file.text[range.clone()].trim();
        match raw.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
            Some(quoted) => quoted.replace("\"\"", "\"").trim().into(),
            None => raw.into(),
        }
    }

    /// Finds the columns whose cell in this row passes the test once it is normalised: put in lower
    /// case, without accents, and with a space for each `_`.
    pub fn find_normalised(&self, row: usize, test: impl Fn(&str) -> bool) -> Vec<usize> {
        self.columns(row)
            .filter(|&column| test(&fold(&self.cell(row, column)).replace('_', " ")))
            .collect()
    }

    pub fn find_first_normalised(&self, row: usize, test: impl Fn(&str) -> bool) -> Option<usize> {
        self.find_normalised(row, test).first().copied()
    }

    pub fn find_last_normalised(&self, row: usize, test: impl Fn(&str) -> bool) -> Option<usize> {
        self.find_normalised(row, test).pop()
    }

    /// Returns the edits that put each text in its column of the row, quoted where needed.
    pub fn edits(&self, row: usize, texts: BTreeMap<usize, String>) -> Vec<CellEdit> {
        let cells = &self.rows[row];
        let row_end = cells.last().map_or(0, |last| last.end);
        let mut cell_count = cells.len();
        let mut edits = Vec::new();
        for (column, mut text) in texts {
            let range = cells.get(column).cloned().unwrap_or(row_end..row_end);
            let was_quoted = self.file.text[range.clone()].starts_with('"');
            if was_quoted || text.contains([self.separator, '"', ' ']) {
                text = format!("\"{}\"", text.replace('"', "\"\""));
            }
            // A spreadsheet may have dropped the empty cells at the end of a row.
            while cell_count <= column {
                text.insert(0, self.separator);
                cell_count += 1;
            }
            edits.push(CellEdit { range, text });
        }
        edits
    }

    /// Returns the file with these edits made, in its original encoding.
    pub fn edited(&self, mut edits: Vec<CellEdit>) -> Vec<u8> {
        let original = &self.file.text;
        let mut text = String::new();
        let mut copied_up_to = 0;
        edits.sort_by_key(|edit| edit.range.start);
        for edit in edits {
            text += &original[copied_up_to..edit.range.start];
            text += &edit.text;
            copied_up_to = edit.range.end;
        }
        text += &original[copied_up_to..];
        self.file.encode(&text)
    }
}

/// Splits the text into rows of cells, each cell a byte range. A CRLF gives an empty row between
/// its two characters, which does no harm.
fn split(text: &str, separator: char) -> Vec<Vec<Range<usize>>> {
    let mut rows = Vec::new();
    let mut row = Vec::new();
    let mut cell_start = 0;
    let mut is_in_quotes = false;
    let final_break = (text.len(), '\n');
    for (offset, c) in text.char_indices().chain([final_break]) {
        // A quote counts only in a cell that opens with one.
        if c == '"' && text[cell_start..].trim_start_matches(' ').starts_with('"') {
            is_in_quotes = !is_in_quotes;
        } else if !is_in_quotes && (c == separator || c == '\n' || c == '\r') {
            row.push(cell_start..offset);
            cell_start = text.len().min(offset + 1);
            if c != separator {
                rows.push(mem::take(&mut row));
            }
        }
    }
    rows
}

/// Parses the number in a cell. The last `.` or `,` is the decimal sign, so both `1.000,00` and
/// `1,000.00` are a thousand.
pub fn number(text: &str) -> Option<Points> {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    let whole = whole.replace(['.', ',', ' ', '\u{a0}'], "");
    format!("{whole}.{fraction}").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::{Grid, number};
    use crate::model::Points;

    #[test]
    fn the_last_sign_of_a_number_is_its_decimal_one() {
        for text in ["1.000,00", "1,000.00", "1 000,0", "1000"] {
            assert_eq!(number(text), Some(Points::whole(1000)), "{text}");
        }
        assert_eq!(number("(read only)"), None);
    }

    #[test]
    fn a_quoted_cell_may_hold_the_separator_and_quotes() {
        let grid = Grid::new(br#""Lima, ""Ana""",5" disk,x"#, ',');
        assert_eq!(grid.cell(0, 0), r#"Lima, "Ana""#);
        assert_eq!(grid.cell(0, 1), r#"5" disk"#);
    }

    #[test]
    fn an_edit_keeps_every_other_byte_and_lengthens_a_short_row() {
        let grid = Grid::new(b" a ;\"old\"\r\nb\r\n", ';');
        let edits = grid.edits(0, [(1, "7".into()), (3, "x".into())].into());
        assert_eq!(grid.edited(edits), b" a ;\"7\";;x\r\nb\r\n");
    }
}
