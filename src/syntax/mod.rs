//! Reads source code with tree-sitter, so that nothing else has to guess at it.
//!
//! A grammar recovers from errors, so a file that it cannot parse still gets an outline of what it
//! could read. Nothing is refused here: the compiler has the last word.
//!
//! Trees are walked directly, since compiling a query takes longer than grading a small program.

mod c;
mod java;
mod mentions;
mod outline;
pub mod python;
mod rust;
mod tree;

pub use outline::{Entry, Outline, Symbol};

use crate::model::{Grammar, Language, Source, text::pattern};
use std::ops::Range;
use tree::Parsed;

/// A larger source is not parsed, and cannot be the program.
pub const MAX_SOURCE_MIB: u64 = 1;

pub fn outline(grammar: Grammar, text: &str) -> Outline {
    let Some(parsed) = Parsed::new(grammar, text) else {
        return Outline::unread();
    };
    let mut outline = match grammar {
        Grammar::Python => python::outline(&parsed),
        Grammar::C | Grammar::Cpp => c::outline(&parsed, grammar),
        Grammar::Java => java::outline(&parsed),
        Grammar::Rust => rust::outline(&parsed),
    };
    outline.is_sound = !parsed.root().has_error();
    mentions::add(&mut outline, &parsed);
    // An error may have hidden the entry point.
    let could_have_entry = grammar == Grammar::Python || outline.names.contains("main");
    if !outline.is_sound && outline.entry == Entry::Absent && could_have_entry {
        outline.entry = Entry::Present;
    }
    outline
}

/// The outline by the language's grammar. Without one, every word is taken for a name.
pub fn outline_in(language: &Language, text: &str) -> Outline {
    let mut outline = match language.grammar {
        _ if text.len() as u64 > MAX_SOURCE_MIB << 20 => Outline::unread(),
        Some(grammar) => outline(grammar, text),
        None => Outline::of_words(&code(language, text)),
    };
    if let Some(entry) = language.entry.as_deref().and_then(pattern) {
        outline.entry = if entry.is_match(text) {
            Entry::Present
        } else {
            Entry::Absent
        };
    }
    outline
}

/// What all of a program's sources say, as if they were one file.
pub fn outline_of_program(source: &Source) -> Outline {
    let mut whole = outline_in(&source.language, &source.text());
    let others = source
        .files
        .iter()
        .filter(|(name, _)| **name != source.main);
    for (_, data) in others.filter(|(name, _)| source.language.owns(name)) {
        whole.absorb(outline_in(&source.language, &data.text()));
    }
    whole
}

/// The language in which a text with no file name is a program, if there is just such a reading.
pub fn recognise(text: &str) -> Option<Grammar> {
    // C++ reads nearly all of C, so C goes first.
    let grammars = [
        Grammar::Python,
        Grammar::Java,
        Grammar::Rust,
        Grammar::C,
        Grammar::Cpp,
    ];
    grammars.into_iter().find(|&grammar| {
        let outline = outline(grammar, text);
        let is_program = match grammar {
            // A lone word is valid Python too, and so is one with a remark in brackets.
            Grammar::Python => {
                ["print", "write"]
                    .iter()
                    .any(|output| outline.calls.contains(*output))
                    || !outline.functions.is_empty()
            }
            Grammar::C => outline.entry != Entry::Absent && c::includes_only_c(&outline),
            // Java's grammar takes a plain C function for a method.
            Grammar::Java => outline.entry != Entry::Absent && text.contains("void"),
            _ => outline.entry != Entry::Absent,
        };
        outline.is_sound && is_program
    })
}

/// The text with its comments and strings blanked out, byte for byte.
pub fn code(language: &Language, text: &str) -> String {
    let inert = match language
        .grammar
        .and_then(|grammar| Parsed::new(grammar, text))
    {
        Some(parsed) => parsed.comments_and_strings(),
        None => likely_comments_and_strings(language, text),
    };
    let mut bytes = text.as_bytes().to_vec();
    for at in inert.into_iter().flatten() {
        if bytes[at] != b'\n' {
            bytes[at] = b' ';
        }
    }
    String::from_utf8_lossy(&bytes).into()
}

/// For a pack's own language, of which only the start of a line comment is known.
fn likely_comments_and_strings(language: &Language, text: &str) -> Vec<Range<usize>> {
    let comment = regex::escape(language.comment.as_deref().unwrap_or("//"));
    // Where `#` starts a comment, single quotes hold a string; elsewhere, one character.
    let others = if comment.contains('#') {
        r"'''.*?'''|'(?:\\.|[^'\\\n])*'"
    } else {
        r"/\*.*?\*/|'(?:\\.|[^'\\])'"
    };
    let inert = format!(r#"(?s){comment}[^\n]*|""".*?"""|"(?:\\.|[^"\\])*"|{others}"#);
    let Some(inert) = pattern(&inert) else {
        return Vec::new();
    };
    inert.find_iter(text).map(|found| found.range()).collect()
}

/// Where a file has this keyword or name, outside its comments and strings.
pub fn places_of(grammar: Grammar, text: &str, word: &str) -> Vec<Range<usize>> {
    let Some(parsed) = Parsed::new(grammar, text) else {
        return Vec::new();
    };
    let tokens = parsed.nodes().filter(|node| node.child_count() == 0);
    let words = tokens.filter(|node| !node.kind().contains("string"));
    words
        .filter(|&node| parsed.text(node) == word)
        .map(|node| node.byte_range())
        .collect()
}

#[cfg(test)]
mod tests;
