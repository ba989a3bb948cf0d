//! What a reading of C or C++ declarations cannot be sure of.
//!
//! The grammar expands no macros, and does not know all that a compiler takes. So a reading says
//! whether the preprocessor has to run first, and which names it may have missed.

use super::{
    declarator::name_node,
    items::{declaring_parts, is_conditional},
};
use crate::model::text::words;
use crate::syntax::tree::{Parsed, children, descendants, fields, is_comment};
use std::collections::BTreeSet;
use tree_sitter::Node;

#[derive(Debug, Default)]
pub struct Doubts {
    /// Whether the declarations may be other than they look, until macros are expanded.
    pub needs_preprocessing: bool,
    /// The macros that the text defines.
    pub macros: BTreeSet<String>,
    /// The names that the text may define in a way that was not understood.
    pub unread: BTreeSet<String>,
    /// Whether the text may use a private member of a C++ class from outside it.
    pub may_break_access: bool,
}

impl Doubts {
    /// Returns the doubts about a text that could not be parsed at all.
    pub fn about_everything(text: &str) -> Doubts {
        Doubts {
            needs_preprocessing: true,
            macros: BTreeSet::new(),
            may_break_access: true,
            unread: words(text).map(String::from).collect(),
        }
    }

    /// Finds the doubts about a text, in which a reader has understood the names in `read`.
    pub fn about(parsed: &Parsed, read: &BTreeSet<&str>) -> Doubts {
        let mut doubts = Doubts {
            needs_preprocessing: parsed.root().has_error(),
            ..Doubts::default()
        };
        for node in parsed.nodes() {
            if matches!(node.kind(), "preproc_def" | "preproc_function_def") {
                doubts.macros.insert(parsed.field(node, "name").into());
            }
        }
        doubts.look_outside_bodies(parsed);
        doubts.unread.retain(|name| !read.contains(name.as_str()));
        doubts
    }

    fn look_outside_bodies(&mut self, parsed: &Parsed) {
        let mut declared_at = BTreeSet::new();
        let mut pending = vec![(parsed.root(), false)];
        while let Some((node, is_in_an_error)) = pending.pop() {
            if is_conditional(node) && !is_include_guard(parsed, node) {
                self.needs_preprocessing = true;
            }
            if node.kind() == "compound_statement" && node.has_error() {
                self.doubt_calls_in(parsed, node);
            }
            if node.child_count() == 0 && !is_comment(node) {
                let word = parsed.text(node);
                self.needs_preprocessing |= self.macros.contains(word);
                let may_be_a_function = parsed.text_after(node).trim_start().starts_with('(')
                    && !declared_at.contains(&node.start_byte());
                if node.kind().ends_with("identifier") && (is_in_an_error || may_be_a_function) {
                    self.unread.insert(word.into());
                }
            }
            let is_sound = !is_in_an_error && !node.has_error();
            if is_sound && matches!(node.kind(), "declaration" | "field_declaration") {
                for declarator in fields(node, "declarator") {
                    declared_at.insert(name_node(declarator).start_byte());
                }
            }
            let is_broken = node.is_error() || (node.kind().ends_with("declaration") && !is_sound);
            for part in declaring_parts(node) {
                pending.push((part, is_in_an_error || is_broken));
            }
        }
    }

    /// A body with an error may have swallowed the functions that follow it.
    fn doubt_calls_in(&mut self, parsed: &Parsed, body: Node) {
        for node in descendants(body) {
            let is_name = node.child_count() == 0 && node.kind().ends_with("identifier");
            if is_name && parsed.text_after(node).trim_start().starts_with('(') {
                self.unread.insert(parsed.text(node).into());
            }
        }
    }
}

/// Whether this is an `#ifndef X` that starts with `#define X`, and has no `#else`.
fn is_include_guard(parsed: &Parsed, node: Node) -> bool {
    let defines_its_name = children(node).get(1).is_some_and(|&first| {
        first.kind() == "preproc_def" && parsed.field(first, "name") == parsed.field(node, "name")
    });
    let has_else = node.child_by_field_name("alternative").is_some();
    parsed.has_child(node, "#ifndef") && defines_its_name && !has_else
}
