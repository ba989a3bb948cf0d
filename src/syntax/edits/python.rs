//! The edits within a line of Python: of one construct into another that it is often taken for.

use super::{edit::EditKind, scope::Scope};
use crate::model::text::words;
use crate::syntax::tree::{children, fills};
use tree_sitter::Node;

/// The methods that change a collection and give back `None`.
const IN_PLACE: [&str; 8] = [
    "append", "extend", "insert", "remove", "sort", "reverse", "add", "update",
];

/// What may be one item that was meant to be a list of one.
const SINGLE_ITEMS: [&str; 4] = [
    "identifier",
    "subscript",
    "tuple",
    "parenthesized_expression",
];
const NOTHINGS: [&str; 6] = ["[]", "()", "None", "False", "''", "\"\""];

pub fn propose_at(scope: &mut Scope, node: Node) {
    for text in rewritings(scope, node).unwrap_or_default() {
        scope.replace(node, text, EditKind::Idiom);
    }
}

/// Lists what may stand in a node's place.
fn rewritings(scope: &Scope, node: Node) -> Option<Vec<String>> {
    let mut all = by_kind(scope, node).unwrap_or_default();
    let parent = node.parent()?;
    if fills(node, "right") && parent.kind() != "assignment" {
        all.extend(as_right_side(scope, node, parent));
    }
    if fills(node, "condition") {
        all.push(format!("not ({})", scope.text(node)));
    }
    Some(all)
}

fn by_kind(scope: &Scope, node: Node) -> Option<Vec<String>> {
    let text = scope.text(node);
    let first = children(node).first().copied();
    Some(match node.kind() {
        "tuple" | "dictionary" if first.is_none() => vec!["[]".into()],
        "list" if first.is_none() => vec!["()".into()],
        "tuple" => vec![format!("list({text})")],
        "break_statement" => vec!["continue".into()],
        "continue_statement" => vec!["break".into()],
        "if" if node.parent()?.kind() == "if_statement" => vec!["while".into()],
        "elif" => vec!["if".into()],
        "not_operator" => vec![scope.text(first?).into()],
        "comparison_operator" => as_test_of_emptiness(scope, node)?,
        "call" => as_other_call(scope, node)?,
        "assignment" => as_other_assignment(scope, node)?,
        "expression_statement" => as_other_statement(scope, first?),
        "return_statement" => as_other_return(scope, first?),
        _ => return None,
    })
}

/// `for x in items`, `items += x` and `items + x`.
fn as_right_side(scope: &Scope, node: Node, parent: Node) -> Vec<String> {
    let text = scope.text(node);
    let is_a_name = node.kind() == "identifier";
    if parent.kind() == "for_statement" {
        let mut all = vec![format!("reversed({text})")];
        if is_a_name {
            all.extend([format!("list({text})"), format!("range(len({text}))")]);
            all.extend([format!("enumerate({text})"), format!("range({text})")]);
        }
        return all;
    }
    let is_added = scope.parsed.field(parent, "operator").starts_with('+');
    if !is_added || !SINGLE_ITEMS.contains(&node.kind()) {
        return Vec::new();
    }
    vec![format!("[{text}]"), format!("({text},)")]
}

/// `items == []`, which an empty tuple does not pass.
fn as_test_of_emptiness(scope: &Scope, node: Node) -> Option<Vec<String>> {
    let subject = scope.text(node.child(0)?);
    let operator = scope.text(node.child(1)?);
    let other = scope.text(node.child(2)?);
    let test = format!("len({subject}) {operator} 0");
    NOTHINGS.contains(&other).then(|| vec![test])
}

fn as_other_call(scope: &Scope, call: Node) -> Option<Vec<String>> {
    let function = scope.parsed.field(call, "function");
    let arguments = children(call.child_by_field_name("arguments")?);
    let written = Vec::from_iter(arguments.iter().map(|it| scope.text(*it)));
    let mut all = Vec::new();
    if let [one, other] = written[..] {
        all.push(format!("{function}({other}, {one})"));
    }
    if function == "sorted" || function.ends_with(".sort") {
        let reversing = [&written[..], &["reverse=True"]].concat();
        all.push(format!("{function}({})", reversing.join(", ")));
    }
    if function == "input" {
        all.extend(["int", "float"].map(|kind| format!("{kind}({})", scope.text(call))));
    }
    if function == "int" {
        all.push(format!("float({})", written.join(", ")));
    }
    if function.ends_with(".append") {
        let owner = function.trim_end_matches(".append");
        all.push(format!("{owner}.insert(0, {})", written.join(", ")));
    }
    Some(all)
}

/// `items = items.sort()`, and `copy = items`, which copies nothing.
fn as_other_assignment(scope: &Scope, node: Node) -> Option<Vec<String>> {
    let target = scope.parsed.field(node, "left");
    let value = node.child_by_field_name("right")?;
    let text = scope.text(value);
    if let Some(owner) = changed_in_place(scope, value) {
        return Some(vec![text.into(), format!("{text}; {target} = {owner}")]);
    }
    let mut all = vec![format!("{target} += {text}")];
    if scope.parameters.first() == Some(&"self") && scope.variables.contains(&target) {
        all.push(format!("self.{target} = {text}"));
    }
    if value.kind() == "identifier" {
        all.push(format!("{target} = list({text})"));
    }
    Some(all)
}

/// A statement whose result is lost: it was to be called, returned or assigned.
fn as_other_statement(scope: &Scope, value: Node) -> Vec<String> {
    let text = scope.text(value);
    let arguments = scope.parsed.field(value, "arguments");
    let function = scope.parsed.field(value, "function");
    match value.kind() {
        "attribute" => vec![format!("{text}()")],
        "comparison_operator" => vec![text.replacen("==", "=", 1), format!("return {text}")],
        "call" if function == "print" => vec![format!("return {arguments}")],
        "call" | "binary_operator" if changed_in_place(scope, value).is_none() => {
            let mut names = words(text);
            let subject = names.find(|name| scope.variables.contains(name));
            let mut all = vec![format!("return {text}")];
            all.extend(subject.map(|name| format!("{name} = {text}")));
            all
        }
        _ => Vec::new(),
    }
}

fn as_other_return(scope: &Scope, value: Node) -> Vec<String> {
    let text = scope.text(value);
    if let Some(owner) = changed_in_place(scope, value) {
        return vec![format!("{text}; return {owner}")];
    }
    if scope.parsed.field(value, "function") == "print" {
        return vec![format!("return {}", scope.parsed.field(value, "arguments"))];
    }
    if !matches!(value.kind(), "identifier" | "call" | "subscript") {
        return Vec::new();
    }
    let forms = [
        format!("list({text})"),
        format!("tuple({text})"),
        format!("{text}[::-1]"),
    ];
    forms.map(|form| format!("return {form}")).into()
}

/// Returns `items`, of a call such as `items.sort()`.
fn changed_in_place<'a>(scope: &Scope<'a>, call: Node) -> Option<&'a str> {
    let function = call.child_by_field_name("function")?;
    let method = scope.parsed.field(function, "attribute");
    IN_PLACE
        .contains(&method)
        .then(|| scope.parsed.field(function, "object"))
}
