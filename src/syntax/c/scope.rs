//! What surrounds a declaration: its namespace, its class, and the `#if` that it stands under.

use crate::syntax::tree::Parsed;
use tree_sitter::Node;

/// The surroundings of one declaration. The default is the top level of a file.
#[derive(Clone, Copy, Default)]
pub struct LexicalScope<'a> {
    /// The innermost namespace; empty for none.
    namespace: &'a str,
    /// The innermost class; empty for none.
    class: &'a str,
    /// Whether the scope is in an unnamed namespace, which no other file can link to.
    pub is_private: bool,
    /// Whether the scope is under an `#if` or `#ifdef`, which a plain build is taken to leave out.
    pub is_conditional: bool,
}

impl<'a> LexicalScope<'a> {
    /// Returns the scope of the children of `node`, which itself stands in this scope.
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

    /// Returns the class, or else the namespace, of a name that is declared here; empty for
    /// neither.
    pub fn owner(self) -> &'a str {
        if self.is_in_a_class() {
            self.class
        } else {
            self.namespace
        }
    }
}
