//! C and C++: includes, `main`, and the symbols that a file defines or expects from another.

use super::{
    outline::{Entry, Outline, Symbol},
    tree::{Parsed, children, descendants, fields},
};
use crate::model::{Grammar, text::words};
use tree_sitter::Node;

/// What surrounds a declaration.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    namespace: &'a str,
    class: &'a str,
    /// In an unnamed namespace.
    is_private: bool,
    /// Under `#if` or `#ifdef`.
    is_conditional: bool,
}

struct Reader<'a> {
    parsed: &'a Parsed<'a>,
    has_overloads: bool,
    outline: Outline,
}

pub fn outline(parsed: &Parsed, grammar: Grammar) -> Outline {
    let has_overloads = grammar == Grammar::Cpp;
    let mut reader = Reader {
        parsed,
        has_overloads,
        outline: Outline::default(),
    };
    let mut pending = vec![(parsed.root(), Scope::default())];
    while let Some((node, scope)) = pending.pop() {
        match node.kind() {
            "function_definition" => reader.function(node, scope),
            "declaration" | "field_declaration" => reader.declaration(node, scope),
            _ => {}
        }
        let inner = reader.scope_inside(node, scope);
        pending.extend(reader.items_of(node).into_iter().map(|item| (item, inner)));
    }
    for node in parsed.nodes() {
        reader.directive(node);
    }
    reader.outline
}

/// C++'s own headers have no ending.
pub fn includes_only_c(outline: &Outline) -> bool {
    outline
        .imports
        .iter()
        .all(|header| header.contains(".h") && !header.contains("++"))
}

impl<'a> Reader<'a> {
    fn directive(&mut self, node: Node) {
        let field = match node.kind() {
            "preproc_include" => {
                return self
                    .outline
                    .imports
                    .push(self.parsed.field(node, "path").into());
            }
            "preproc_def" | "preproc_ifdef" => "name",
            "preproc_if" | "preproc_elif" => "condition",
            _ => return,
        };
        self.outline
            .macros
            .extend(words(self.parsed.field(node, field)).map(String::from));
    }

    /// The children of a node that may hold more of the file's declarations.
    fn items_of(&self, node: Node<'a>) -> Vec<Node<'a>> {
        match node.kind() {
            "preproc_if" if self.parsed.field(node, "condition") == "0" => {
                fields(node, "alternative")
            }
            "declaration" | "field_declaration" | "type_definition" => fields(node, "type"),
            "function_definition" => Vec::new(),
            _ => children(node),
        }
    }

    fn scope_inside(&self, node: Node, scope: Scope<'a>) -> Scope<'a> {
        let name = self.parsed.field(node, "name");
        let innermost = name.rsplit("::").next().unwrap_or(name);
        match node.kind() {
            "namespace_definition" if name.is_empty() => Scope {
                is_private: true,
                ..scope
            },
            "namespace_definition" => Scope {
                namespace: innermost,
                ..scope
            },
            "class_specifier" | "struct_specifier" => Scope {
                class: innermost,
                ..scope
            },
            "friend_declaration" => Scope { class: "", ..scope },
            "preproc_if" | "preproc_ifdef" => Scope {
                is_conditional: !self.parsed.has_child(node, "#ifndef"),
                ..scope
            },
            "preproc_else" => Scope {
                is_conditional: false,
                ..scope
            },
            _ => scope,
        }
    }

    fn function(&mut self, node: Node, scope: Scope) {
        let Some(declarator) = node.child_by_field_name("declarator") else {
            return;
        };
        let mut symbol = self.symbol(declarator, scope);
        // An old-style `main() {`, with no type, is read as a type with empty brackets.
        if symbol.name.is_empty() {
            symbol.name = self.parsed.field(node, "type").into();
        }
        if symbol.name == "main" {
            self.outline.has_void_main = self.parsed.field(node, "type") == "void";
            self.outline.entry = if scope.is_conditional {
                Entry::Conditional
            } else {
                Entry::Present
            };
        } else {
            let is_marked = ["static", "inline"].iter().any(|word| self.has(node, word));
            symbol.is_private = is_marked || scope.is_private || !scope.class.is_empty();
            self.outline.defines.push(symbol);
        }
        self.inner_declarations(node, scope);
    }

    /// Older books put prototypes inside the function that needs them.
    fn inner_declarations(&mut self, function: Node, scope: Scope) {
        for node in descendants(function).filter(|node| node.kind() == "declaration") {
            for declarator in fields(node, "declarator") {
                // In C++, the variable `Stack s(size);` looks the same, but has no plain type.
                let has_plain_type = !self.has_overloads
                    || node
                        .child_by_field_name("type")
                        .is_some_and(|kind| kind.kind() == "primitive_type");
                if self.has(node, "extern") || (is_function(declarator) && has_plain_type) {
                    self.outline.declares.push(self.symbol(declarator, scope));
                }
            }
        }
    }

    fn declaration(&mut self, node: Node, scope: Scope) {
        let is_static = self.has(node, "static");
        let is_extern = self.has(node, "extern");
        for declarator in fields(node, "declarator") {
            let mut symbol = self.symbol(declarator, scope);
            let has_value = declarator.kind() == "init_declarator";
            if node.kind() == "field_declaration" {
                if is_function(declarator) || is_static {
                    self.outline.declares.push(symbol);
                }
            } else if is_function(declarator) || (is_extern && !has_value) {
                self.outline.declares.push(symbol);
            } else {
                let is_constant = self.has(node, "const") || self.has(node, "constexpr");
                let is_own_constant =
                    self.has_overloads && is_constant && !is_extern && !symbol.name.contains("::");
                symbol.is_private = is_static || is_own_constant || scope.is_private;
                self.outline.defines.push(symbol);
            }
        }
    }

    fn has(&self, node: Node, word: &str) -> bool {
        self.parsed.has_child(node, word)
    }

    fn symbol(&self, declarator: Node, scope: Scope) -> Symbol {
        let mut owner = if scope.class.is_empty() {
            scope.namespace
        } else {
            scope.class
        };
        let mut symbol = Symbol::default();
        for layer in layers(declarator) {
            match layer.kind() {
                "function_declarator" if self.has_overloads => {
                    symbol.signature = self.signature(layer);
                }
                "qualified_identifier" => {
                    let written = self.parsed.field(layer, "scope");
                    owner = written.split('<').next().unwrap_or(written);
                }
                "identifier" | "field_identifier" | "destructor_name" | "operator_name"
                | "operator_cast" => symbol.name = self.parsed.text(layer).replace(' ', ""),
                _ => {}
            }
        }
        if !owner.is_empty() {
            symbol.name = format!("{owner}::{}", symbol.name);
        }
        symbol
    }

    fn signature(&self, function: Node) -> String {
        let parameters = fields(function, "parameters")
            .into_iter()
            .flat_map(children);
        let types = parameters.map(|parameter| self.parsed.field(parameter, "type"));
        let types: Vec<&str> = types.filter(|&kind| kind != "void").collect();
        types.join(",").replace("std::", "").replace(' ', "")
    }
}

/// A declarator from the outside in: `*Stack::top(int)`, `Stack::top(int)`, `Stack::top`, `top`.
fn layers(declarator: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(declarator), |layer| match layer.kind() {
        "qualified_identifier" => layer.child_by_field_name("name"),
        "reference_declarator" | "parenthesized_declarator" => layer.named_child(0),
        _ => layer.child_by_field_name("declarator"),
    })
}

/// A function, and not a variable that points to one.
fn is_function(declarator: Node) -> bool {
    let mut is_function = false;
    for layer in layers(declarator) {
        match layer.kind() {
            "function_declarator" | "operator_cast" => is_function = true,
            "pointer_declarator" => is_function = false,
            _ => {}
        }
    }
    is_function
}
