//! Reads a declarator: the `*Stack::top(int)` of `char *Stack::top(int);`.
//!
//! The grammar nests one like an onion, with the name at its centre.

use crate::syntax::tree::{Parsed, children, fields};
use tree_sitter::Node;

/// Yields the layers from the outside in: `*Stack::top(int)`, `Stack::top(int)`, `Stack::top`,
/// `top`.
pub fn layers(declarator: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(declarator), |layer| match layer.kind() {
        "qualified_identifier" => layer.child_by_field_name("name"),
        "reference_declarator" | "parenthesized_declarator" | "attributed_declarator" => {
            layer.named_child(0)
        }
        _ => layer.child_by_field_name("declarator"),
    })
}

/// Returns the name at the centre.
pub fn name_node(declarator: Node<'_>) -> Node<'_> {
    layers(declarator).last().unwrap_or(declarator)
}

/// Lists a function's parameters, without a `...` or the `void` that stands for none.
pub fn parameters_of<'tree>(parsed: &Parsed, declarator: Node<'tree>) -> Vec<Node<'tree>> {
    let lists = layers(declarator).filter_map(|layer| layer.child_by_field_name("parameters"));
    let mut parameters = lists.last().map(children).unwrap_or_default();
    parameters.retain(|&parameter| !["void", "..."].contains(&parsed.text(parameter)));
    parameters
}

/// Lists the names in the body of an enum.
pub fn constants_of(parsed: &Parsed, body: Node) -> Vec<String> {
    let mut constants = children(body);
    constants.retain(|constant| constant.kind() == "enumerator");
    let names = constants.into_iter().map(|it| parsed.field(it, "name"));
    names.map(String::from).collect()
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
