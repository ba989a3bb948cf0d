//! C and C++: includes, `main`, and the symbols that a file defines or expects from another.
//!
//! This is what a linker would see of the file. `language::c` uses it to find which other sources
//! a program needs.

use super::{
    declarator::{is_function, qualified_name, signature},
    scope::LexicalScope,
};
use crate::model::{Grammar, text::words};
use crate::syntax::{
    outline::{EntryPoint, Outline, Symbol},
    tree::{Parsed, children, descendants, fields},
};
use tree_sitter::Node;

pub fn outline(parsed: &Parsed, grammar: Grammar) -> Outline {
    let mut outliner = Outliner {
        parsed,
        is_cpp: grammar == Grammar::Cpp,
        outline: Outline::default(),
    };
    let mut pending = vec![(parsed.root(), LexicalScope::default())];
    while let Some((node, scope)) = pending.pop() {
        match node.kind() {
            "function_definition" => outliner.add_function(node, scope),
            "declaration" => outliner.add_declaration(node, scope),
            "field_declaration" => outliner.add_members(node, scope),
            _ => {}
        }
        let inner = scope.inside(parsed, node);
        for item in items_of(parsed, node) {
            pending.push((item, inner));
        }
    }
    for node in parsed.nodes() {
        outliner.add_directive(node);
    }
    outliner.outline
}

/// Lists the children of a node that may hold more of the file's declarations.
fn items_of<'tree>(parsed: &Parsed, node: Node<'tree>) -> Vec<Node<'tree>> {
    match node.kind() {
        // `#if 0` is a way to comment code out. Only its `#else` counts.
        "preproc_if" if parsed.field(node, "condition") == "0" => fields(node, "alternative"),
        // The type may be a whole class, as in `struct A { void f(); } a;`.
        "declaration" | "field_declaration" | "type_definition" => fields(node, "type"),
        "function_definition" => Vec::new(),
        _ => children(node),
    }
}

/// Fills in an outline, a node at a time.
struct Outliner<'a> {
    parsed: &'a Parsed<'a>,
    is_cpp: bool,
    outline: Outline,
}

impl Outliner<'_> {
    fn add_function(&mut self, function: Node, scope: LexicalScope) {
        let Some(declarator) = function.child_by_field_name("declarator") else {
            return;
        };
        let return_type = self.parsed.field(function, "type");
        let mut symbol = self.symbol(declarator, scope);
        // An old-style `main() {`, with no type, is read as a type with empty brackets.
        if symbol.name.is_empty() {
            symbol.name = return_type.into();
        }
        if symbol.name == "main" {
            self.outline.has_void_main = return_type == "void";
            self.outline.entry = if scope.is_conditional {
                EntryPoint::Conditional
            } else {
                EntryPoint::Present
            };
        } else {
            let is_static_or_inline =
                self.has_keyword(function, "static") || self.has_keyword(function, "inline");
            symbol.is_private = is_static_or_inline || scope.is_private || scope.is_in_a_class();
            self.outline.defines.push(symbol);
        }
        self.add_prototypes_inside(function, scope);
    }

    /// Adds the prototypes and `extern` variables in a function's body, where older books put them.
    fn add_prototypes_inside(&mut self, function: Node, scope: LexicalScope) {
        for node in descendants(function).filter(|node| node.kind() == "declaration") {
            for declarator in fields(node, "declarator") {
                if self.has_keyword(node, "extern") || self.is_local_prototype(node, declarator) {
                    self.outline.declares.push(self.symbol(declarator, scope));
                }
            }
        }
    }

    /// Whether a declarator inside a function is a prototype. In C++, the variable `Stack s(size);`
    /// looks like one, so only a primitive return type counts there.
    fn is_local_prototype(&self, declaration: Node, declarator: Node) -> bool {
        let has_plain_type = declaration
            .child_by_field_name("type")
            .is_some_and(|node| node.kind() == "primitive_type");
        is_function(declarator) && (has_plain_type || !self.is_cpp)
    }

    /// Adds a prototype or an `extern` variable to `declares`, and any other variable to `defines`.
    fn add_declaration(&mut self, declaration: Node, scope: LexicalScope) {
        let is_static = self.has_keyword(declaration, "static");
        let is_extern = self.has_keyword(declaration, "extern");
        for declarator in fields(declaration, "declarator") {
            let mut symbol = self.symbol(declarator, scope);
            let has_value = declarator.kind() == "init_declarator";
            if is_function(declarator) || (is_extern && !has_value) {
                self.outline.declares.push(symbol);
                continue;
            }
            let is_private_constant = !is_extern && self.is_cpp_constant(declaration, &symbol);
            symbol.is_private = is_static || is_private_constant || scope.is_private;
            self.outline.defines.push(symbol);
        }
    }

    /// Whether this is a plain constant, which C++ keeps to its own file as if it were `static`.
    fn is_cpp_constant(&self, declaration: Node, symbol: &Symbol) -> bool {
        let is_constant =
            self.has_keyword(declaration, "const") || self.has_keyword(declaration, "constexpr");
        self.is_cpp && is_constant && !symbol.name.contains("::")
    }

    /// Adds a class's methods and static fields to `declares`. No other member needs a definition.
    fn add_members(&mut self, declaration: Node, scope: LexicalScope) {
        let is_static = self.has_keyword(declaration, "static");
        for declarator in fields(declaration, "declarator") {
            if is_function(declarator) || is_static {
                self.outline.declares.push(self.symbol(declarator, scope));
            }
        }
    }

    fn add_directive(&mut self, node: Node) {
        match node.kind() {
            "preproc_include" => {
                let header = self.parsed.field(node, "path");
                self.outline.imports.push(header.into());
            }
            "preproc_def" | "preproc_ifdef" => self.add_macros(node, "name"),
            "preproc_if" | "preproc_elif" => self.add_macros(node, "condition"),
            _ => {}
        }
    }

    fn add_macros(&mut self, directive: Node, field: &str) {
        let names = words(self.parsed.field(directive, field));
        self.outline.macros.extend(names.map(String::from));
    }

    fn symbol(&self, declarator: Node, scope: LexicalScope) -> Symbol {
        let mut symbol = Symbol::named(qualified_name(self.parsed, declarator, scope.owner()));
        // C has no overloads to tell apart.
        if self.is_cpp {
            symbol.signature = signature(self.parsed, declarator);
        }
        symbol
    }

    fn has_keyword(&self, node: Node, keyword: &str) -> bool {
        self.parsed.has_child(node, keyword)
    }
}
