//! The edits that every language has: of operators, bounds and names.

use super::{edit::EditKind, scope::Scope};
use crate::syntax::tree::fills;
use tree_sitter::Node;

const OPERATIONS: [&str; 7] = [
    "comparison_operator",
    "binary_operator",
    "boolean_operator",
    "augmented_assignment",
    "binary_expression",
    "assignment_expression",
    "update_expression",
];
/// Beyond so many variables, a name is not tried as each of the others.
const MOST_VARIABLES: usize = 12;

pub fn propose_at(scope: &mut Scope, node: Node) {
    let Some(parent) = node.parent() else {
        return;
    };
    let text = scope.text(node);
    if !node.is_named() && OPERATIONS.contains(&parent.kind()) {
        for other in other_operators(text) {
            scope.replace(node, *other, EditKind::Operator);
        }
    }
    if node.is_named() && node.child_count() == 0 && !node.kind().contains("string") {
        for other in other_words(text) {
            scope.replace(node, *other, EditKind::Operator);
        }
        move_number(scope, node);
    }
    if OPERATIONS.contains(&node.kind()) && !node.kind().contains("assignment") {
        drop_an_operand(scope, node);
    }
    if is_a_bound(scope, node, parent) {
        scope.replace(node, format!("{text} + 1"), EditKind::Bound);
        scope.replace(node, format!("{text} - 1"), EditKind::Bound);
    }
    if scope.is_a_use(node) && scope.variables.contains(&text) {
        try_other_variables(scope, node);
    }
}

fn other_operators(operator: &str) -> &'static [&'static str] {
    match operator {
        "<" => &["<=", ">", ">="],
        "<=" => &["<", ">=", "=="],
        ">" => &[">=", "<", "<="],
        ">=" => &[">", "<=", "=="],
        "==" => &["!=", "<=", ">="],
        "!=" => &["==", ">", "<"],
        "+" => &["-", "*"],
        "-" => &["+"],
        "*" => &["+", "/"],
        "/" => &["//", "*", "%"],
        "//" => &["/", "%"],
        "%" => &["/", "//"],
        "^" => &["**"],
        "=" => &["==", "+="],
        "+=" => &["-=", "=", "*="],
        "-=" | "*=" => &["+="],
        "++" => &["--"],
        "--" => &["++"],
        "and" => &["or"],
        "or" => &["and"],
        "&&" => &["||"],
        "||" => &["&&"],
        "in" => &["not in"],
        "not in" => &["in"],
        "is" => &["=="],
        "is not" => &["!="],
        _ => &[],
    }
}

fn other_words(word: &str) -> &'static [&'static str] {
    match word {
        "True" => &["False"],
        "False" => &["True"],
        "true" => &["false"],
        "false" => &["true"],
        "min" => &["max"],
        "max" => &["min"],
        "any" => &["all"],
        "all" => &["any"],
        "abs" => &["fabs"],
        "upper" => &["lower"],
        "lower" => &["upper"],
        "append" => &["extend", "add"],
        "extend" | "add" | "push" => &["append"],
        "pop" => &["remove"],
        "remove" => &["pop"],
        _ => &[],
    }
}

fn move_number(scope: &mut Scope, node: Node) {
    let Ok(number) = scope.text(node).parse::<i32>().map(i64::from) else {
        return;
    };
    scope.replace(node, (number + 1).to_string(), EditKind::Bound);
    scope.replace(node, (number - 1).to_string(), EditKind::Bound);
}

fn drop_an_operand(scope: &mut Scope, operation: Node) {
    for side in ["left", "right"] {
        if let Some(operand) = operation.child_by_field_name(side) {
            scope.replace(operation, scope.text(operand), EditKind::Removal);
        }
    }
}

/// Whether the node is a whole index, limit, count or result, which is often off by one.
fn is_a_bound(scope: &Scope, node: Node, parent: Node) -> bool {
    let is_a_quantity = match node.kind() {
        "identifier" | "binary_operator" | "field_access" => true,
        "binary_expression" => {
            matches!(scope.parsed.field(node, "operator"), "+" | "-" | "*" | "/")
        }
        "call" | "call_expression" | "method_invocation" => ["len", "size", "index", "count"]
            .iter()
            .any(|it| scope.text(node).contains(it)),
        _ => false,
    };
    let is_in_its_place = match parent.kind() {
        "slice" | "return_statement" | "subscript_argument_list" => true,
        "argument_list" => parent
            .prev_sibling()
            .is_some_and(|it| scope.text(it) == "range"),
        "comparison_operator" => node.next_sibling().is_none(),
        "binary_expression" => {
            fills(node, "right") && scope.parsed.field(parent, "operator").contains(['<', '>'])
        }
        "assignment" | "assignment_expression" => fills(node, "right"),
        _ => fills(node, "subscript") || fills(node, "index"),
    };
    is_a_quantity && is_in_its_place
}

fn try_other_variables(scope: &mut Scope, node: Node) {
    let name = scope.text(node);
    let others = scope.variables.clone().into_iter().take(MOST_VARIABLES);
    for other in others.filter(|other| *other != name) {
        scope.replace(node, other, EditKind::Name);
    }
}
