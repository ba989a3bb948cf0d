//! The code that describes one source to the adapter, in pieces that can be dropped one by one.
//!
//! A piece has lines of its own, so the compiler's message says which pieces it refused. The glue
//! is a system header, so a pack's warnings do not apply to it.

use super::objects::FOLDER;
use crate::model::{Blob, text::pattern};
use std::collections::BTreeSet;

const LIMIT_FAULT: &str = "gabarito cannot make a call of this case: it needs a parameter's type, \
    a template's instance or a library's method that only `code` can reach";

/// All that the glue says of one function, type, field or variable.
#[derive(Default)]
pub struct Piece {
    /// A line that stands outside any function.
    pub definition: String,
    /// A line that registers it with the adapter.
    pub statement: String,
    /// The name that it makes known. A case that needs an unknown one is not graded.
    pub name: Option<String>,
    /// Whether it is one of several tries at a template, of which any one makes the name known.
    pub is_a_try: bool,
    pub is_dropped: bool,
    /// A fault that it lets the adapter report.
    pub fault: Option<&'static str>,
}

impl Piece {
    /// Lets the adapter say that a call is beyond it, where it would otherwise blame the student.
    pub fn foreseeing_limits() -> Piece {
        Piece {
            statement: format!("gabarito_set_limit_fault({});", quoted(LIMIT_FAULT)),
            fault: Some(LIMIT_FAULT),
            ..Piece::default()
        }
    }

    pub fn about(name: &str, definition: String, statement: String) -> Piece {
        Piece {
            definition,
            statement,
            name: Some(name.into()),
            ..Piece::default()
        }
    }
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

fn fault_for(name: &str) -> String {
    format!("gabarito could not read the declaration of `{name}`")
}

pub struct Glue {
    /// The student's source that it ends.
    pub unit: String,
    /// Its own path in the build.
    pub path: String,
    /// The directives that come before the pieces.
    pub preamble: Vec<String>,
    pub pieces: Vec<Piece>,
    /// The names that the source may define, and that no piece could be written for.
    pub unread: BTreeSet<String>,
    /// Whether the source may build with the glue's flags, and yet not without them.
    pub may_hide_errors: bool,
}

impl Glue {
    pub fn new(unit: &str, number: usize) -> Glue {
        Glue {
            unit: unit.into(),
            path: format!("{FOLDER}glue_{number}.h"),
            preamble: vec!["#pragma GCC system_header".into()],
            pieces: Vec::new(),
            unread: BTreeSet::new(),
            may_hide_errors: false,
        }
    }

    /// Writes the preamble, a line for each definition, and then one for each statement.
    pub fn text(&self) -> String {
        let mut lines: Vec<&str> = self.preamble.iter().map(String::as_str).collect();
        lines.extend(self.pieces.iter().map(|piece| piece.definition.as_str()));
        lines.push("GABARITO_ON_START {");
        lines.extend(self.pieces.iter().map(|piece| piece.statement.as_str()));
        let mut text = lines.join("\n");
        for name in self.unknown_names() {
            let arguments = format!("{}, {}", quoted(name), quoted(&fault_for(name)));
            text += &format!("\ngabarito_add_unread({arguments});");
        }
        text + "\n}\n"
    }

    /// Lists the faults that the adapter may report.
    pub fn faults(&self) -> Vec<String> {
        let mut faults: Vec<String> = self.unknown_names().into_iter().map(fault_for).collect();
        for piece in &self.pieces {
            faults.extend(piece.fault.map(String::from));
        }
        faults
    }

    fn unknown_names(&self) -> BTreeSet<&str> {
        let mut unknown: BTreeSet<&str> = self.unread.iter().map(String::as_str).collect();
        let mut templates_that_built = BTreeSet::new();
        for piece in &self.pieces {
            if piece.is_a_try && !piece.is_dropped {
                templates_that_built.insert(&piece.name);
            }
        }
        for piece in &self.pieces {
            let is_made_up_for = piece.is_a_try && templates_that_built.contains(&piece.name);
            if piece.is_dropped && !is_made_up_for {
                unknown.extend(piece.name.as_deref());
            }
        }
        unknown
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
            if is_refused && !piece.is_dropped {
                piece.is_dropped = true;
                piece.definition.clear();
                piece.statement.clear();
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
