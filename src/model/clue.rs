//! A hint together with the line that it is about.
//!
//! These are part of the JSON report, so fields are added and never changed.

use super::{hint::Hint, source::Source, text::shorten};
use serde::{Deserialize, Serialize};

const LONGEST_CODE: usize = 200;
const LONGEST_VALUE: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clue {
    pub hint: Hint,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub site: Option<Site>,
}

/// One line of a student's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub file: String,
    /// Counted from 1. In a notebook, it is counted through the code of all the cells.
    pub line: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<PlaceInCell>,
    /// The line's text, without its indentation.
    pub code: String,
    /// What the line's variables held, where a run has shown that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Variable>,
}

/// A notebook's code cell, and a line of it. Both are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceInCell {
    pub number: usize,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub value: String,
}

impl From<Hint> for Clue {
    fn from(hint: Hint) -> Self {
        Clue { hint, site: None }
    }
}

impl Variable {
    pub fn new(name: &str, value: &str) -> Variable {
        Variable {
            name: shorten(name, LONGEST_VALUE),
            value: shorten(value, LONGEST_VALUE),
        }
    }
}

impl Site {
    /// Returns a line of one of the source's files, or `None` if there is no such line.
    pub fn at(source: &Source, file: &str, line: usize) -> Option<Site> {
        let text = source.files.get(file)?.text();
        let code = text.lines().nth(line.checked_sub(1)?)?;
        let is_in_notebook = file == source.main;
        let cell_index = source.cells.iter().rposition(|&start| start <= line);
        let cell = cell_index
            .filter(|_| is_in_notebook)
            .map(|index| PlaceInCell {
                number: index + 1,
                line: line - source.cells[index] + 1,
            });
        Some(Site {
            file: file.into(),
            line,
            cell,
            code: shorten(code.trim(), LONGEST_CODE),
            values: Vec::new(),
        })
    }
}
