//! Makes the outline of a file, or of a whole program.

use super::{
    c, java, mentions,
    outline::{EntryPoint, Outline},
    python, rust,
    tokens::code,
    tree::Parsed,
};
use crate::model::{Grammar, Language, Source, text::pattern};

/// The size of the largest source that is parsed. A larger one cannot be the program.
pub const MAX_SOURCE_MIB: u64 = 1;

pub fn is_too_large(text: &str) -> bool {
    text.len() as u64 > MAX_SOURCE_MIB << 20
}

/// Outlines all of a program's sources, as if they were one file.
pub fn outline_of_program(source: &Source) -> Outline {
    let language = &source.language;
    let mut whole = outline_in(language, &source.text());
    for (path, data) in &source.files {
        if *path != source.main && language.owns(path) {
            whole.absorb(outline_in(language, &data.text()));
        }
    }
    whole
}

/// Outlines a text by its language's grammar. With no grammar, every word is taken for a name.
pub fn outline_in(language: &Language, text: &str) -> Outline {
    let mut outline = match language.grammar {
        _ if is_too_large(text) => Outline::unread(),
        Some(grammar) => outline(grammar, text),
        None => Outline::of_words(&code(language, text)),
    };
    // A pack's own `entry` pattern overrules the grammar.
    if let Some(entry) = language.entry.as_deref().and_then(pattern) {
        outline.entry = if entry.is_match(text) {
            EntryPoint::Present
        } else {
            EntryPoint::Absent
        };
    }
    outline
}

/// Outlines a text by one grammar. Unlike `outline_in`, it applies no size limit and no `entry`
/// pattern.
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
    outline.parses_cleanly = !parsed.root().has_error();
    mentions::add(&mut outline, &parsed);

    // An error may have hidden the entry point.
    let could_have_entry = grammar == Grammar::Python || outline.names.contains("main");
    if !outline.parses_cleanly && outline.entry == EntryPoint::Absent && could_have_entry {
        outline.entry = EntryPoint::Present;
    }
    outline
}
