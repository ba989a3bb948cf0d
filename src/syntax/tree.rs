//! A parsed file, and ways to walk it that no depth of nesting can overflow.
//!
//! A node has a kind, such as `function_definition`, and children. Some children fill a named
//! field, such as `body`. Kinds and fields are those of each language's tree-sitter grammar.

use crate::model::{Grammar, interrupted};
use std::ops::{ControlFlow, Range};
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree, TreeCursor};

/// How many progress reports any parse may make, besides one for every `BYTES_FOR_A_REPORT`.
///
/// The parser reports about every hundred steps, and real code takes a few steps a byte. Recovering
/// from garbage can take far more, and is given up. Counting, unlike a clock, gives every machine
/// the same answer.
const SPARE_REPORTS: usize = 1000;
const BYTES_FOR_A_REPORT: usize = 8;

/// A syntax tree, with the text that its nodes point into.
pub struct Parsed<'a> {
    tree: Tree,
    source: &'a str,
}

fn language_of(grammar: Grammar) -> tree_sitter::Language {
    match grammar {
        Grammar::Python => tree_sitter_python::LANGUAGE.into(),
        Grammar::C => tree_sitter_c::LANGUAGE.into(),
        Grammar::Cpp => tree_sitter_cpp::LANGUAGE.into(),
        Grammar::Java => tree_sitter_java::LANGUAGE.into(),
        Grammar::Rust => tree_sitter_rust::LANGUAGE.into(),
    }
}

impl<'a> Parsed<'a> {
    /// Parses a source. Returns `None` if the parse took too many steps, or was interrupted.
    pub fn new(grammar: Grammar, source: &'a str) -> Option<Self> {
        if interrupted() {
            return None;
        }
        let mut parser = Parser::new();
        parser.set_language(&language_of(grammar)).ok()?;
        let mut reports_left = SPARE_REPORTS + source.len() / BYTES_FOR_A_REPORT;
        // The parser borrows these two closures, so they need names.
        let mut on_progress = |_: &ParseState| {
            reports_left = reports_left.saturating_sub(1);
            if reports_left == 0 || interrupted() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let mut read = |offset: usize, _| source.as_bytes().get(offset..).unwrap_or_default();
        let options = ParseOptions::new().progress_callback(&mut on_progress);
        let tree = parser.parse_with_options(&mut read, None, Some(options))?;
        Some(Parsed { tree, source })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or("")
    }

    pub fn between(&self, start: usize, end: usize) -> &'a str {
        self.source.get(start..end).unwrap_or("")
    }

    /// Returns all the text that follows a node.
    pub fn text_after(&self, node: Node) -> &'a str {
        self.source.get(node.end_byte()..).unwrap_or("")
    }

    /// Returns the text of a node's field; empty if the node has no such field.
    pub fn field(&self, node: Node, name: &str) -> &'a str {
        match node.child_by_field_name(name) {
            Some(child) => self.text(child),
            None => "",
        }
    }

    /// Whether one of a node's own children has exactly this text, such as `static` or `public`.
    pub fn has_child(&self, node: Node, word: &str) -> bool {
        node.children(&mut node.walk())
            .any(|child| self.text(child) == word)
    }

    /// Yields every node, in the order of the text.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        descendants(self.root())
    }

    pub fn comments_and_strings(&self) -> Vec<Range<usize>> {
        let non_code = self
            .nodes()
            .filter(|&node| is_comment(node) || is_string(node));
        non_code.map(|node| node.byte_range()).collect()
    }
}

pub fn is_comment(node: Node) -> bool {
    matches!(node.kind(), "comment" | "line_comment" | "block_comment")
}

pub fn is_string(node: Node) -> bool {
    matches!(
        node.kind(),
        "string" | "string_literal" | "raw_string_literal" | "char_literal" | "character_literal"
    )
}

/// Lists a node's named children, without its comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|&child| !is_comment(child))
        .collect()
}

/// Lists all the children that fill one field, as the names of `int a, b;` do.
pub fn fields<'tree>(node: Node<'tree>, name: &str) -> Vec<Node<'tree>> {
    node.children_by_field_name(name, &mut node.walk())
        .collect()
}

/// Whether a node is its parent's field of this name.
pub fn fills(node: Node, field: &str) -> bool {
    let parent = node.parent();
    parent.is_some_and(|parent| parent.child_by_field_name(field) == Some(node))
}

/// Yields the nodes around a node, from its parent outwards.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// Yields a node and all the nodes below it, in the order of the text.
pub fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    std::iter::successors(Some(node), move |_| next_node(&mut cursor))
}

/// Goes down if it can, and otherwise on to the next sibling of the nearest node that has one.
fn next_node<'tree>(cursor: &mut TreeCursor<'tree>) -> Option<Node<'tree>> {
    if cursor.goto_first_child() {
        return Some(cursor.node());
    }
    while !cursor.goto_next_sibling() {
        if !cursor.goto_parent() {
            return None;
        }
    }
    Some(cursor.node())
}
