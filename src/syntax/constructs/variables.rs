//! Tells what a declaration says of its variable: its type, and whether it can change.

use super::{keywords::has_modifier, names::last_name};
use crate::model::text::is_among;
use crate::syntax::tree::Parsed;
use std::iter::successors;
use tree_sitter::Node;

/// Python's literals and constructors of its own types.
const PYTHON_TYPES: &str =
    "list dictionary set string list_comprehension dictionary_comprehension dict deque";

/// Whether a declaration outside any function is of a global variable, and of no constant.
pub fn can_change(parsed: &Parsed, declaration: Node, is_in_a_class: bool) -> bool {
    let whole = whole_declaration(declaration);
    let mut constant_words = ["const", "constexpr", "final", "extern"].into_iter();
    let is_constant = constant_words.any(|word| has_modifier(parsed, whole, word));
    match whole.kind() {
        "assignment" => !is_in_a_class,
        "static_item" => parsed.has_child(whole, "mut"),
        // The grammar takes the body of a `main()` with no type for a loose block.
        "declaration" => !is_constant && !is_in_a_block(whole),
        "field_declaration" => has_modifier(parsed, whole, "static") && !is_constant,
        _ => false,
    }
}

/// Whether the name is as in `int max(v[0]);` in a block, which the grammar takes for a prototype.
pub fn is_built_from_arguments(name: Node) -> bool {
    name.parent()
        .is_some_and(|it| it.kind() == "function_declarator" && is_in_a_block(it))
}

fn is_in_a_block(node: Node) -> bool {
    successors(node.parent(), Node::parent).any(|it| it.kind() == "compound_statement")
}

fn whole_declaration(declaration: Node) -> Node {
    match declaration.kind() {
        "variable_declarator" | "init_declarator" => declaration.parent().unwrap_or(declaration),
        _ => declaration,
    }
}

/// Returns the outermost name of a variable's type, such as `List`. In Python, its value tells.
pub fn type_given_by<'a>(parsed: &Parsed<'a>, declaration: Node) -> Option<&'a str> {
    if declaration.kind() == "assignment"
        && let Some(value) = declaration.child_by_field_name("right")
    {
        let mut names = [value.kind(), parsed.field(value, "function")].into_iter();
        let known = names.find(|name| is_among(PYTHON_TYPES, name));
        return Some(known.unwrap_or(""));
    }
    let of_type = whole_declaration(declaration).child_by_field_name("type")?;
    Some(last_name(parsed, of_type))
}
