//! The edits that are particular to C, C++ and Java.

use super::{edit::EditKind, scope::Scope};
use crate::syntax::tree::children;
use tree_sitter::Node;

pub fn propose_at(scope: &mut Scope, node: Node) {
    let Some(parent) = node.parent() else {
        return;
    };
    let text = scope.text(node);
    match (node.kind(), parent.kind()) {
        ("identifier", "declaration") => {
            scope.replace(node, format!("{text} = 0"), EditKind::Idiom);
            scope.replace(node, format!("{text} = 1"), EditKind::Bound);
        }
        ("array_declarator", "declaration") => {
            scope.replace(node, format!("{text} = {{0}}"), EditKind::Idiom);
        }
        ("identifier" | "subscript_expression", "argument_list") if is_read_into(scope, parent) => {
            scope.replace(node, format!("&{text}"), EditKind::Idiom);
        }
        ("binary_expression", _) => rewrite_operation(scope, node),
        ("assignment_expression", _) if is_to_itself(scope, node) => {
            scope.replace(node, format!("this.{text}"), EditKind::Idiom);
        }
        ("case_statement" | "switch_block_statement_group", _) if !text.ends_with("break;") => {
            scope.replace(node, format!("{text} break;"), EditKind::Idiom);
        }
        ("expression_statement", _) if text == ";" => scope.replace(node, "", EditKind::Idiom),
        ("expression_statement" | "break_statement" | "continue_statement", _) => {
            scope.replace(node, ";", EditKind::Removal);
        }
        ("if_statement", _)
            if node
                .prev_named_sibling()
                .is_some_and(|it| it.kind() == "if_statement") =>
        {
            scope.replace(node, format!("else {text}"), EditKind::Idiom);
        }
        ("string_literal", "argument_list") => rewrite_format(scope, node),
        ("compound_statement" | "block", _) if parent == scope.node => add_last_return(scope, node),
        _ => {}
    }
}

fn is_read_into(scope: &Scope, arguments: Node) -> bool {
    arguments
        .prev_sibling()
        .is_some_and(|it| scope.text(it).ends_with("scanf"))
}

fn is_to_itself(scope: &Scope, assignment: Node) -> bool {
    scope.parsed.field(assignment, "left") == scope.parsed.field(assignment, "right")
}

fn rewrite_operation(scope: &mut Scope, node: Node) {
    let left = scope.parsed.field(node, "left");
    let right = scope.parsed.field(node, "right");
    let is_of_strings = left.ends_with('"') || right.starts_with('"');
    let rewritten = match scope.parsed.field(node, "operator") {
        "/" => format!("{left} / (double) {right}"),
        "==" if is_of_strings => format!("{left}.equals({right})"),
        _ => return,
    };
    scope.replace(node, rewritten, EditKind::Idiom);
}

/// A format may lack the space or line break at its end, or be for another type.
fn rewrite_format(scope: &mut Scope, string: Node) {
    let text = scope.text(string);
    let open = text.trim_end_matches('"');
    let forms = [
        format!("{open} \""),
        format!("{open}\\n\""),
        text.replace("%f", "%lf"),
        text.replace("%d", "%f"),
        text.replace("%f", "%d"),
    ];
    for form in forms.into_iter().filter(|form| form != text) {
        scope.replace(string, form, EditKind::Bound);
    }
}

fn add_last_return(scope: &mut Scope, body: Node) {
    let last = children(body).pop();
    let Some(last) = last.filter(|it| it.kind() != "return_statement") else {
        return;
    };
    if scope.name == "main" || scope.parsed.field(scope.node, "type") == "void" {
        return;
    }
    let end = last.end_byte();
    for result in [&scope.variables[..], &["0", "1"]].concat() {
        scope.splice(end..end, format!(" return {result};"), EditKind::Return);
    }
}
