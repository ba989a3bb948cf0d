//! The part of an outline that the grammars have in common: names, calls, strings and functions.

use super::{
    outline::Outline,
    tree::{Parsed, is_string},
};
use crate::model::text::words;
use std::collections::{BTreeMap, BTreeSet};
use tree_sitter::Node;

/// Stands for the code outside any function.
const TOP_LEVEL: &str = "";

/// A function whose text the walk is in.
struct Open<'a> {
    name: &'a str,
    end: usize,
}

pub fn add(outline: &mut Outline, parsed: &Parsed) {
    let mut names_by_function: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut open: Vec<Open> = Vec::new();
    let mut unused_until = 0;
    for node in parsed.nodes() {
        while open
            .pop_if(|function| function.end <= node.start_byte())
            .is_some()
        {}
        if let Some(name) = function_name(parsed, node) {
            outline.functions.insert(name.into());
            // Python calls its special methods without naming them.
            let name = if name.starts_with("__") {
                TOP_LEVEL
            } else {
                name
            };
            open.push(Open {
                name,
                end: node.end_byte(),
            });
        }
        if let Some(name) = callee(parsed, node) {
            outline.calls.insert(name.into());
        }
        if let Some(name) = name_introduced(node) {
            unused_until = name.end_byte();
        }
        outline
            .strings
            .extend(strings(parsed, node).into_iter().map(String::from));
        if node.end_byte() > unused_until {
            let function = open.last().map_or(TOP_LEVEL, |function| function.name);
            names_by_function
                .entry(function)
                .or_default()
                .extend(names(parsed, node));
        }
    }
    outline.names.extend(
        names_by_function
            .values()
            .flatten()
            .map(|name| name.to_string()),
    );
    outline.reached = reached(names_by_function);
}

/// Follows names from the top level and from `main` into the functions that they stand for.
fn reached(mut names_by_function: BTreeMap<&str, BTreeSet<&str>>) -> BTreeSet<String> {
    let mut reached = BTreeSet::new();
    let mut pending = vec![TOP_LEVEL, "main"];
    while let Some(function) = pending.pop() {
        for name in names_by_function.remove(function).unwrap_or_default() {
            reached.insert(name.to_string());
            pending.push(name);
        }
    }
    reached
}

/// The name in a prototype, or in the head of a definition, is no use of that function.
fn name_introduced(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "function_declarator" => node.child_by_field_name("declarator"),
        "function_definition" | "function_item" | "method_declaration" => {
            node.child_by_field_name("name")
        }
        _ => None,
    }
}

fn names<'a>(parsed: &Parsed<'a>, node: Node) -> Vec<&'a str> {
    match node.kind() {
        "identifier" | "type_identifier" | "field_identifier" | "namespace_identifier" => {
            vec![parsed.text(node)]
        }
        // The grammar leaves the body of a macro unread.
        "preproc_arg" => words(parsed.text(node)).collect(),
        _ => Vec::new(),
    }
}

fn strings<'a>(parsed: &Parsed<'a>, node: Node) -> Vec<&'a str> {
    let text = parsed.text(node);
    if is_string(node) {
        let quoted = text.trim_start_matches(|c| c != '"' && c != '\'');
        vec![quoted.trim_matches(['"', '\''])]
    } else if node.kind() == "preproc_arg" {
        text.split('"').skip(1).step_by(2).collect()
    } else {
        Vec::new()
    }
}

fn function_name<'a>(parsed: &Parsed<'a>, node: Node) -> Option<&'a str> {
    let kinds = [
        "function_definition",
        "function_item",
        "method_declaration",
        "constructor_declaration",
    ];
    if !kinds.contains(&node.kind()) {
        return None;
    }
    let head = node
        .child_by_field_name("name")
        .or(node.child_by_field_name("declarator"))?;
    Some(last_name(parsed, head))
}

fn callee<'a>(parsed: &Parsed<'a>, node: Node) -> Option<&'a str> {
    let target = match node.kind() {
        "call" | "call_expression" => node.child_by_field_name("function")?,
        "method_invocation" => node.child_by_field_name("name")?,
        "object_creation_expression" => node.child_by_field_name("type")?,
        _ => return None,
    };
    Some(last_name(parsed, target)).filter(|name| !name.is_empty())
}

/// The `f` of `a.b.f`, `a::f<T>` and `*f(int)`.
fn last_name<'a>(parsed: &Parsed<'a>, mut node: Node) -> &'a str {
    let inner_fields = ["declarator", "attribute", "field", "name", "function"];
    while let Some(inner) = inner_fields
        .iter()
        .find_map(|field| node.child_by_field_name(field))
    {
        node = inner;
    }
    if node.child_count() == 0 {
        parsed.text(node)
    } else {
        ""
    }
}
