//! What surrounds a declaration: its namespace, its class, and the `#if` that it stands under.

use crate::syntax::tree::Parsed;
use tree_sitter::Node;

/// The default is the top level of a file.
#[derive(Clone, Copy, Default)]
pub struct LexicalScope<'a> {
    /// The innermost one; empty for none.
    namespace: &'a str,
    /// Likewise.
    class: &'a str,
    /// In an unnamed namespace.
    pub is_private: bool,
    /// Under `#if` or `#ifdef`.
    pub is_conditional: bool,
}

impl<'a> LexicalScope<'a> {
    /// The scope of the children of a node that stands in this one.
    pub fn inside(mut self, parsed: &Parsed<'a>, node: Node) -> Self {
        let name = parsed.field(node, "name");
        let innermost = name.rsplit("::").next().unwrap_or(name);
        match node.kind() {
            "namespace_definition" if name.is_empty() => self.is_private = true,
            "namespace_definition" => self.namespace = innermost,
            "class_specifier" | "struct_specifier" => self.class = innermost,
            "friend_declaration" => self.class = "",
            // A plain build defines no macros, so it takes an `#ifndef` and an `#else`.
            "preproc_if" | "preproc_ifdef" => {
                self.is_conditional = !parsed.has_child(node, "#ifndef");
            }
            "preproc_else" => self.is_conditional = false,
            _ => {}
        }
        self
    }

    pub fn is_in_a_class(self) -> bool {
        !self.class.is_empty()
    }

    /// What a name that is declared here belongs to; empty for nothing.
    pub fn owner(self) -> &'a str {
        if self.is_in_a_class() {
            self.class
        } else {
            self.namespace
        }
    }
}
