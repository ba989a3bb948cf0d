//! What the readers of C and of C++ declarations share: finding them, and writing them on one line.

use crate::model::Grammar;
use crate::syntax::tree::{Parsed, children, descendants, is_comment, is_string};
use std::ops::Range;
use tree_sitter::Node;

/// Lists the declarations in a file or a body, with those under an `#if` or in `extern "C"`.
pub fn items(parent: Node<'_>) -> Vec<Node<'_>> {
    let mut found = Vec::new();
    let mut pending = children(parent);
    pending.reverse();
    while let Some(node) = pending.pop() {
        let is_wrapper = matches!(node.kind(), "linkage_specification" | "declaration_list");
        if is_wrapper || is_conditional(node) || node.is_error() {
            pending.extend(children(node).into_iter().rev());
        } else {
            found.push(node);
        }
    }
    found
}

/// Lists the children that have a say in what is declared. Bodies and values have none, and a macro
/// in an array's length can stay as it is.
pub fn declaring_parts(node: Node<'_>) -> Vec<Node<'_>> {
    let mut parts = children(node);
    match node.kind() {
        "compound_statement" | "field_initializer_list" => parts.clear(),
        "preproc_def" | "preproc_function_def" | "preproc_include" | "preproc_call" => {
            parts.clear();
        }
        _ if is_string(node) => parts.clear(),
        "preproc_ifdef" => parts.retain(|part| part.kind() != "identifier"),
        _ => {}
    }
    for field in ["size", "value", "default_value"] {
        let skipped = node.child_by_field_name(field);
        parts.retain(|&part| Some(part) != skipped);
    }
    parts
}

pub fn is_conditional(node: Node) -> bool {
    let kind = node.kind();
    kind.starts_with("preproc_if") || kind.starts_with("preproc_el")
}

/// Returns the text of a node up to a byte, on one line and without its comments.
pub fn one_line_until(parsed: &Parsed, node: Node, end: usize) -> String {
    let mut line = String::new();
    let mut previous_end = node.start_byte();
    for token in descendants(node).take_while(|token| token.start_byte() < end) {
        if token.child_count() > 0 || is_comment(token) {
            continue;
        }
        let text = parsed.text(token);
        let stands_apart = token.start_byte() > previous_end && !line.ends_with('(');
        if stands_apart && text != ")" && text != "," {
            line.push(' ');
        }
        line.push_str(text);
        previous_end = token.end_byte();
    }
    line.replace(['\n', '\r'], " ")
}

pub fn one_line(parsed: &Parsed, node: Node) -> String {
    one_line_until(parsed, node, node.end_byte())
}

/// An `#include` line.
pub struct Include {
    pub place: Range<usize>,
    /// As it is written: `"list.h"` or `<list.h>`.
    pub header: String,
}

pub fn includes(grammar: Grammar, text: &str) -> Vec<Include> {
    let Some(parsed) = Parsed::new(grammar, text) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for node in parsed.nodes() {
        if node.kind() == "preproc_include" {
            found.push(Include {
                place: node.byte_range(),
                header: parsed.field(node, "path").into(),
            });
        }
    }
    found
}
