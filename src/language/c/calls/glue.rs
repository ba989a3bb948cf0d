//! The code that describes one source to the adapter, in pieces that can be dropped one by one.
//!
//! A piece has lines of its own, so the compiler's message says which pieces it refused. The glue is
//! a system header, so a pack's warnings do not apply to it.

use super::objects::FOLDER;
use crate::model::{Blob, text::pattern};
use std::collections::BTreeSet;

/// All that the glue says of one function, type, field or variable.
#[derive(Default)]
pub struct Piece {
    /// A line that stands outside any function.
    pub definition: String,
    /// A line that registers it with the adapter.
    pub statement: String,
    /// What is registered in its place if it is dropped.
    pub fallback: String,
}

impl Piece {
    /// Makes a piece about a name. If it is dropped, a case that needs the name is not graded.
    pub fn about(name: &str, definition: String, statement: String) -> Piece {
        Piece {
            definition,
            statement,
            fallback: unread(name),
        }
    }
}

/// Writes the statement which says that a name may be defined in a way that we cannot read.
pub fn unread(name: &str) -> String {
    format!("gabarito_add_unread({});", quoted(name))
}

/// Writes a string literal.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for letter in text.chars() {
        // Two question marks may start a trigraph.
        if matches!(letter, '"' | '\\' | '?') {
            literal.push('\\');
        }
        literal.push(if letter.is_control() { ' ' } else { letter });
    }
    literal + "\""
}

pub struct Glue {
    /// The student's source that it ends.
    pub unit: String,
    /// Its own path in the build.
    pub path: String,
    /// The directives that come before the pieces.
    pub preamble: Vec<String>,
    pub pieces: Vec<Piece>,
}

impl Glue {
    pub fn new(unit: &str, number: usize) -> Glue {
        Glue {
            unit: unit.into(),
            path: format!("{FOLDER}glue_{number}.h"),
            preamble: vec!["#pragma GCC system_header".into()],
            pieces: Vec::new(),
        }
    }

    /// Writes the preamble, a line for each definition, and then one for each statement.
    pub fn text(&self) -> String {
        let mut lines: Vec<&str> = self.preamble.iter().map(String::as_str).collect();
        lines.extend(self.pieces.iter().map(|piece| piece.definition.as_str()));
        lines.push("GABARITO_ON_START {");
        lines.extend(self.pieces.iter().map(|piece| piece.statement.as_str()));
        lines.push("}\n");
        lines.join("\n")
    }

    /// Drops the pieces that a compiler's message points at. Returns whether there were any.
    pub fn drop_refused(&mut self, message: &Blob) -> bool {
        let first_definition = self.preamble.len() + 1;
        let first_statement = first_definition + self.pieces.len() + 1;
        let lines = self.lines_named_in(message);
        let mut has_dropped = false;
        for (number, piece) in self.pieces.iter_mut().enumerate() {
            let is_refused = lines.contains(&(first_definition + number))
                || lines.contains(&(first_statement + number));
            if is_refused && piece.statement != piece.fallback {
                piece.definition.clear();
                piece.statement.clone_from(&piece.fallback);
                has_dropped = true;
            }
        }
        has_dropped
    }

    fn lines_named_in(&self, message: &Blob) -> BTreeSet<usize> {
        let Some(place) = pattern(&format!(r"{}:(\d+)", regex::escape(&self.path))) else {
            return BTreeSet::new();
        };
        let text = message.text();
        let places = place.captures_iter(&text);
        places.filter_map(|found| found[1].parse().ok()).collect()
    }
}
