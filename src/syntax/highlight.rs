//! Tells the comments, strings, numbers and keywords of a source apart, for colouring it.

use super::tree::{Parsed, is_comment, is_string};
use crate::model::Grammar;
use std::ops::Range;
use tree_sitter::Node;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    Comment,
    Text,
    Literal,
    Keyword,
    Type,
    /// The name of a function, where it is defined or called.
    Function,
}

/// Returns the stretches to colour, in order and apart. A source that cannot be parsed has none.
pub fn highlights(grammar: Grammar, source: &str) -> Vec<(Range<usize>, Highlight)> {
    let Some(parsed) = Parsed::new(grammar, source) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    let mut done_until = 0;
    for node in parsed.nodes() {
        if node.start_byte() >= done_until
            && let Some(highlight) = highlight_of(&parsed, node)
        {
            found.push((node.byte_range(), highlight));
            done_until = node.end_byte();
        }
    }
    found
}

fn highlight_of(parsed: &Parsed, node: Node) -> Option<Highlight> {
    if is_comment(node) {
        return Some(Highlight::Comment);
    }
    if !node.is_named() {
        // A grammar names no token that is fixed text, and those made of letters are its keywords.
        let word = node.kind().trim_start_matches('#');
        return word
            .starts_with(char::is_alphabetic)
            .then_some(Highlight::Keyword);
    }
    match node.kind() {
        _ if is_string(node) => Some(Highlight::Text),
        "system_lib_string" => Some(Highlight::Text),
        "integer" | "float" | "true" | "false" | "none" | "null" => Some(Highlight::Literal),
        kind if kind.ends_with("_literal") && node.named_child_count() == 0 => {
            Some(Highlight::Literal)
        }
        "primitive_type"
        | "type_identifier"
        | "integral_type"
        | "floating_point_type"
        | "void_type"
        | "boolean_type" => Some(Highlight::Type),
        "identifier" | "field_identifier" if parsed.text_after(node).starts_with('(') => {
            Some(Highlight::Function)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{Grammar, Highlight::*, highlights};

    #[test]
    fn a_keyword_in_a_string_or_comment_is_none() {
        let source = "if f('if', 2): x  # if";
        let found = highlights(Grammar::Python, source).into_iter();
        assert_eq!(
            Vec::from_iter(found.map(|(range, it)| (&source[range], it))),
            [
                ("if", Keyword),
                ("f", Function),
                ("'if'", Text),
                ("2", Literal),
                ("# if", Comment)
            ]
        );
    }
}
