//! The edits of Python's blocks: guards, returns, and statements that move or go.

use super::{edit::EditKind, scope::Scope};
use crate::syntax::tree::{ancestors, children, descendants};
use itertools::Itertools;
use std::ops::Range;
use tree_sitter::Node;

/// `answer` is what the failed case expects, which a guard or a new `return` may have to give.
pub fn propose_at(scope: &mut Scope, node: Node, answer: Option<&str>) {
    if node.kind() == "block" && node.parent() == Some(scope.node) {
        add_guards(scope, node, answer);
        add_last_return(scope, node, answer);
    }
    if node.kind() == "return_statement" {
        // A function whose only result is a constant would fit a case by chance.
        let returns = scope.nodes.iter().filter(|it| it.kind() == node.kind());
        let constant = answer.filter(|_| returns.count() > 1);
        for result in results(scope, constant) {
            scope.replace(node, format!("return {result}"), EditKind::Return);
        }
        scope.replace(node, "break", EditKind::Removal);
    }
    let is_a_statement = node
        .parent()
        .is_some_and(|it| matches!(it.kind(), "block" | "module"));
    if is_a_statement && node.kind().ends_with("_statement") && !is_a_docstring(node) {
        scope.replace(node, "pass", EditKind::Removal);
        move_out(scope, node);
        move_in(scope, node);
        move_before_its_block(scope, node);
    }
    if matches!(node.kind(), "else_clause" | "elif_clause") {
        scope.replace(node, "", EditKind::Removal);
        free_the_else(scope, node);
    }
}

fn is_a_docstring(statement: Node) -> bool {
    statement.kind() == "expression_statement"
        && statement.child(0).is_some_and(|it| it.kind() == "string")
}

/// Lists what a function might be meant to return.
fn results(scope: &Scope, answer: Option<&str>) -> Vec<String> {
    let mut results = Vec::from_iter(answer.map(String::from));
    results.extend(scope.variables.iter().map(|name| name.to_string()));
    results.extend(scope.parameters.iter().map(|name| format!("len({name})")));
    results
}

fn add_guards(scope: &mut Scope, body: Node, answer: Option<&str>) {
    let first = children(body).into_iter().find(|it| !is_a_docstring(*it));
    let (Some(first), Some(answer)) = (first, answer) else {
        return;
    };
    let start = first.start_byte();
    let indent = indent_of(scope, first);
    for name in scope.parameters.clone() {
        let guard = format!("if not {name}: return {answer}\n{indent}");
        scope.splice(start..start, guard, EditKind::Guard);
    }
}

fn add_last_return(scope: &mut Scope, body: Node, answer: Option<&str>) {
    let Some(last) = children(body)
        .pop()
        .filter(|it| it.kind() != "return_statement")
    else {
        return;
    };
    let end = end_of(last);
    let indent = indent_of(scope, last);
    for result in results(scope, answer) {
        scope.splice(
            end..end,
            format!("\n{indent}return {result}"),
            EditKind::Return,
        );
    }
}

/// Moves the last statement of a block out, to follow each of the statements that end with it.
fn move_out(scope: &mut Scope, statement: Node) {
    if statement.prev_named_sibling().is_none() {
        return;
    }
    for outer in ending_with(scope, statement) {
        let moved = reindented(scope, statement, indent_of(scope, outer));
        scope.splice(whole_lines(statement), moved, EditKind::Indentation);
    }
}

/// Turns a last `else:` into statements that follow the `if`, or the loop around it.
fn free_the_else(scope: &mut Scope, clause: Node) {
    let Some(body) = clause.child_by_field_name("body") else {
        return;
    };
    for outer in ending_with(scope, clause) {
        let moved = reindented(scope, body, indent_of(scope, outer));
        scope.splice(whole_lines(clause), moved, EditKind::Indentation);
    }
}

/// Moves a statement into the end of the block just above it.
fn move_in(scope: &mut Scope, statement: Node) {
    let Some(above) = statement.prev_named_sibling() else {
        return;
    };
    let blocks = descendants(above).filter(|it| it.kind() == "block");
    for block in blocks.filter(|it| it.end_byte() == above.end_byte()) {
        let moved = reindented(scope, statement, indent_of(scope, block));
        scope.splice(whole_lines(statement), moved, EditKind::Indentation);
    }
}

/// Moves an assignment that starts a loop's body to before the loop, or the other way round.
fn move_before_its_block(scope: &mut Scope, statement: Node) {
    if statement
        .child(0)
        .is_none_or(|it| it.kind() != "assignment")
    {
        return;
    }
    let text = scope.text(statement);
    let outer = statement.parent().and_then(|block| block.parent());
    if let Some(outer) =
        outer.filter(|it| is_a_loop(it) && statement.prev_named_sibling().is_none())
    {
        let heading = scope
            .parsed
            .between(outer.start_byte(), statement.start_byte());
        let moved = format!("{text}\n{}{}", indent_of(scope, outer), heading.trim_end());
        scope.splice(
            outer.start_byte()..statement.end_byte(),
            moved,
            EditKind::Indentation,
        );
    }
    let next = statement.next_named_sibling().filter(is_a_loop);
    if let Some(next) = next
        && let Some(body) = next.child_by_field_name("body")
    {
        let heading = scope.parsed.between(next.start_byte(), body.start_byte());
        let moved = format!("{heading}{text}\n{}", indent_of(scope, body));
        scope.splice(
            statement.start_byte()..body.start_byte(),
            moved,
            EditKind::Indentation,
        );
    }
}

fn is_a_loop(node: &Node) -> bool {
    matches!(node.kind(), "for_statement" | "while_statement")
}

/// Lists the statements around a node, within its function, that end where it does.
fn ending_with<'a>(scope: &Scope, node: Node<'a>) -> Vec<Node<'a>> {
    let around = ancestors(node);
    let within = around.take_while(|it| it.id() != scope.node.id() && end_of(*it) == end_of(node));
    within
        .filter(|it| it.kind().ends_with("_statement"))
        .collect()
}

/// Returns where a node's code ends. A block takes in the comments that follow it.
fn end_of(node: Node) -> usize {
    let tokens = descendants(node).filter(|it| it.child_count() == 0 && it.kind() != "comment");
    tokens.last().unwrap_or(node).end_byte()
}

fn whole_lines(node: Node) -> Range<usize> {
    node.start_byte() - node.start_position().column..node.end_byte()
}

/// Returns the white space that starts the line on which a node starts.
fn indent_of<'a>(scope: &Scope<'a>, node: Node) -> &'a str {
    let before = scope
        .parsed
        .between(whole_lines(node).start, node.start_byte());
    &before[..before.len() - before.trim_start().len()]
}

fn reindented(scope: &Scope, node: Node, indent: &str) -> String {
    let old = indent_of(scope, node);
    let lines = scope.text(node).split('\n');
    lines
        .map(|line| format!("{indent}{}", line.strip_prefix(old).unwrap_or(line)))
        .join("\n")
}
