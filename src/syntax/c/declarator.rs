//! Reads a declarator: the `*Stack::top(int)` of `char *Stack::top(int);`.
//!
//! The grammar nests one like an onion, with the name at its centre.

use crate::syntax::tree::{Parsed, children, fields};
use tree_sitter::Node;

/// Yields the layers from the outside in: `*Stack::top(int)`, `Stack::top(int)`, `Stack::top`,
/// `top`.
fn layers(declarator: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(declarator), |layer| match layer.kind() {
        "qualified_identifier" => layer.child_by_field_name("name"),
        "reference_declarator" | "parenthesized_declarator" => layer.named_child(0),
        _ => layer.child_by_field_name("declarator"),
    })
}

/// Whether this declares a function, as `*f(int)` does, and not a pointer to one, as `(*f)(int)`
/// does. The innermost function or pointer layer decides.
pub fn is_function(declarator: Node) -> bool {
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

/// Returns the declared name with its innermost class or namespace, as in `Stack::top`. If the
/// declarator writes none, `owner` is used, which is empty at the top level.
pub fn qualified_name<'a>(parsed: &Parsed<'a>, declarator: Node, mut owner: &'a str) -> String {
    let mut name = String::new();
    for layer in layers(declarator) {
        match layer.kind() {
            "qualified_identifier" => {
                // Template arguments are dropped: `Stack<T>` gives `Stack`.
                let written = parsed.field(layer, "scope");
                owner = written.split('<').next().unwrap_or(written);
            }
            "identifier" | "field_identifier" | "destructor_name" | "operator_name"
            | "operator_cast" => name = parsed.text(layer).replace(' ', ""),
            _ => {}
        }
    }
    if owner.is_empty() {
        return name;
    }
    format!("{owner}::{name}")
}

/// Returns the types of a function's parameters, spelled so that a prototype and its definition
/// agree. The result is empty for a variable.
pub fn signature(parsed: &Parsed, declarator: Node) -> String {
    let functions = layers(declarator).filter(|layer| layer.kind() == "function_declarator");
    let Some(function) = functions.last() else {
        return String::new();
    };
    let mut types = Vec::new();
    for list in fields(function, "parameters") {
        for parameter in children(list) {
            types.push(parsed.field(parameter, "type"));
        }
    }
    types.retain(|&name| name != "void");
    types.join(",").replace("std::", "").replace(' ', "")
}
