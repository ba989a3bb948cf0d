//! Tells which construct a node is, in any of the grammars.

use crate::model::{Construct, Grammar};
use crate::syntax::tree::{Parsed, children};
use tree_sitter::Node;

const LOOPS: [&str; 5] = [
    "for_statement",
    "enhanced_for_statement",
    "for_range_loop",
    "while_statement",
    "do_statement",
];

pub fn construct_of(parsed: &Parsed, node: Node, grammar: Grammar) -> Option<Construct> {
    if !node.is_named() {
        // Rust's grammar leaves a macro's arguments as bare tokens.
        let construct = construct_of_word(node.kind()).filter(|_| grammar == Grammar::Rust)?;
        return (node.parent()?.kind() == "token_tree").then_some(construct);
    }
    Some(match node.kind() {
        "for_statement" | "enhanced_for_statement" | "for_range_loop" | "for_expression" => {
            Construct::For
        }
        "while_statement" | "do_statement" | "while_expression" | "loop_expression" => {
            Construct::While
        }
        "list_comprehension"
        | "set_comprehension"
        | "dictionary_comprehension"
        | "generator_expression" => Construct::Comprehension,
        "if_statement" if parsed.field(node, "condition").contains("__name__") => return None,
        "if_statement"
        | "if_expression"
        | "if_clause"
        | "conditional_expression"
        | "ternary_expression" => Construct::If,
        "break_statement" if ends_a_switch(node) => return None,
        "break_statement" | "break_expression" => Construct::Break,
        "goto_statement" => Construct::Goto,
        "global_statement" => Construct::Global,
        "lambda" | "lambda_expression" | "closure_expression" => Construct::Lambda,
        "class_definition" | "record_declaration" | "impl_item" => Construct::Class,
        "class_specifier" if !members(node).is_empty() => Construct::Class,
        "struct_specifier" if has_a_method(node) => Construct::Class,
        "class_declaration" if makes_objects(parsed, node) => Construct::Class,
        _ => return None,
    })
}

/// Tells the construct of a keyword in a macro, which has no tree.
pub fn construct_of_word(word: &str) -> Option<Construct> {
    match word {
        "for" => Some(Construct::For),
        "while" | "loop" => Some(Construct::While),
        "if" => Some(Construct::If),
        "break" => Some(Construct::Break),
        "goto" => Some(Construct::Goto),
        _ => None,
    }
}

/// A `break` that only ends a case of a `switch` leaves no loop.
fn ends_a_switch(node: Node) -> bool {
    let has_label = node.named_child_count() > 0;
    let mut outer = std::iter::successors(node.parent(), Node::parent).map(|it| it.kind());
    let nearest = outer.find(|kind| kind.starts_with("switch") || LOOPS.contains(kind));
    !has_label && nearest.is_some_and(|kind| kind.starts_with("switch"))
}

fn members(class: Node) -> Vec<Node> {
    let body = class.child_by_field_name("body");
    body.map(children).unwrap_or_default()
}

fn has_a_method(class: Node) -> bool {
    members(class).into_iter().any(|member| {
        let declarator = member.child_by_field_name("declarator");
        let name = declarator.and_then(|it| it.child_by_field_name("declarator"));
        declarator.is_some_and(|it| it.kind() == "function_declarator")
            && name.is_some_and(|it| it.kind() != "parenthesized_declarator")
    })
}

/// Every Java program is in a class, so only one with a constructor or a field of its objects counts.
fn makes_objects(parsed: &Parsed, class: Node) -> bool {
    members(class)
        .into_iter()
        .any(|member| match member.kind() {
            "constructor_declaration" => true,
            "field_declaration" => !has_modifier(parsed, member, "static"),
            _ => false,
        })
}

pub fn has_modifier(parsed: &Parsed, declaration: Node, word: &str) -> bool {
    let mut lists = children(declaration).into_iter();
    parsed.has_child(declaration, word)
        || lists.any(|it| it.kind() == "modifiers" && parsed.has_child(it, word))
}
