//! Python: imports, top-level code, and the questions that notebooks and a last `input()` raise.

use super::{
    outline::{Entry, Outline, Symbol},
    tree::{Parsed, children, descendants, fields},
};
use crate::model::Grammar;
use std::ops::Range;
use tree_sitter::Node;

pub(super) fn outline(parsed: &Parsed) -> Outline {
    let mut outline = Outline::default();
    for node in parsed.nodes() {
        outline.imports.extend(imports(parsed, node));
    }
    for statement in children(parsed.root()) {
        let definition = statement
            .child_by_field_name("definition")
            .unwrap_or(statement);
        if matches!(
            definition.kind(),
            "function_definition" | "class_definition"
        ) {
            outline
                .defines
                .push(Symbol::named(parsed.field(definition, "name")));
        } else if is_main_guard(parsed, statement) {
            if outline.entry == Entry::Absent {
                outline.entry = Entry::Present;
            }
        } else if acts(parsed, statement) {
            outline.entry = Entry::OnImport;
        }
    }
    outline
}

/// `from a import b` gives both `a` and `a.b`, since `b` may be a module.
fn imports(parsed: &Parsed, node: Node) -> Vec<String> {
    if !matches!(node.kind(), "import_statement" | "import_from_statement") {
        return Vec::new();
    }
    let mut names = Vec::new();
    for name in fields(node, "name") {
        let without_alias = name.child_by_field_name("name").unwrap_or(name);
        names.push(parsed.text(without_alias).to_string());
    }
    let module = parsed.field(node, "module_name");
    if module.is_empty() {
        return names;
    }
    if parsed.has_child(node, "*") {
        names.push("*".into());
    }
    let dot = if module.ends_with('.') { "" } else { "." };
    let members = names.iter().map(|name| format!("{module}{dot}{name}"));
    members.chain([module.to_string()]).collect()
}

fn is_main_guard(parsed: &Parsed, statement: Node) -> bool {
    let condition = parsed.field(statement, "condition");
    statement.kind() == "if_statement" && condition.contains("__name__")
}

/// Whether a top-level statement does something, and does not merely set the module up.
fn acts(parsed: &Parsed, statement: Node) -> bool {
    match statement.kind() {
        "import_statement" | "import_from_statement" | "future_import_statement" => false,
        "pass_statement" | "type_alias_statement" => false,
        "expression_statement" => match statement.named_child(0).map(|inner| inner.kind()) {
            Some("string") => false,
            Some("assignment") => descendants(statement).any(|node| is_call(parsed, node, "input")),
            _ => true,
        },
        _ => true,
    }
}

fn is_call(parsed: &Parsed, node: Node, name: &str) -> bool {
    node.kind() == "call" && parsed.field(node, "function") == name
}

/// The `input()` that only holds the window open: the very last statement, with its result unused.
/// It may end the `__main__` guard, a `finally`, or a function that the last statement alone calls.
pub fn final_pause(text: &str) -> Option<Range<usize>> {
    let parsed = Parsed::new(Grammar::Python, text)?;
    let mut last = children(parsed.root()).pop()?;
    if is_main_guard(&parsed, last) {
        last = children(last.child_by_field_name("consequence")?).pop()?;
    }
    if let Some(body) = body_called_only_by(&parsed, last) {
        last = children(body).pop()?;
    }
    if let Some(clause) = children(last)
        .pop()
        .filter(|node| node.kind() == "finally_clause")
    {
        last = children(children(clause).pop()?).pop()?;
    }
    let call = lone_call(last).or_else(|| call_never_read(&parsed, last))?;
    let arguments = call.child_by_field_name("arguments")?;
    // The prompt of a pause is fixed text. One that is worked out may be the program's answer.
    let is_fixed = descendants(arguments).all(|node| !matches!(node.kind(), "identifier" | "call"));
    (is_call(&parsed, call, "input") && is_fixed).then(|| last.byte_range())
}

fn lone_call(statement: Node<'_>) -> Option<Node<'_>> {
    match children(statement)[..] {
        [call] if statement.kind() == "expression_statement" && call.kind() == "call" => Some(call),
        _ => None,
    }
}

/// The call in `key = call()`, where `key` appears nowhere else.
fn call_never_read<'tree>(parsed: &Parsed, statement: Node<'tree>) -> Option<Node<'tree>> {
    let assignment = statement
        .named_child(0)
        .filter(|node| node.kind() == "assignment")?;
    let is_unread = count_mentions(parsed, parsed.field(assignment, "left")) == 1;
    assignment
        .child_by_field_name("right")
        .filter(|_| is_unread)
}

fn count_mentions(parsed: &Parsed, name: &str) -> usize {
    parsed
        .nodes()
        .filter(|&node| node.kind() == "identifier" && parsed.text(node) == name)
        .count()
}

fn body_called_only_by<'tree>(parsed: &'tree Parsed, statement: Node) -> Option<Node<'tree>> {
    let name = parsed.field(lone_call(statement)?, "function");
    let its_definition_and_that_call = 2;
    if count_mentions(parsed, name) != its_definition_and_that_call {
        return None;
    }
    let mut statements = children(parsed.root()).into_iter();
    let function = statements
        .find(|&node| node.kind() == "function_definition" && parsed.field(node, "name") == name)?;
    function.child_by_field_name("body")
}

/// The top-level statements that compute anything: no text, no `pass` and no command of IPython's.
pub fn plain_statements(text: &str) -> Vec<String> {
    let Some(parsed) = Parsed::new(Grammar::Python, text) else {
        return vec![text.into()];
    };
    let mut statements = Vec::new();
    for statement in children(parsed.root()) {
        let code = parsed.text(statement);
        let is_text = statement
            .named_child(0)
            .is_some_and(|inner| inner.kind() == "string");
        if !(is_text || code == "pass" || code.starts_with("get_ipython()")) {
            statements.push(code.trim_end().to_string());
        }
    }
    statements
}

/// Whether these lines end inside a string or brackets, so that the next line continues them.
pub fn is_unfinished(lines: &str) -> bool {
    let Some(parsed) = Parsed::new(Grammar::Python, lines) else {
        return false;
    };
    if !parsed.root().has_error() {
        return lines.ends_with("\\\n");
    }
    let mut brackets = 0;
    let mut strings = 0;
    for token in parsed.nodes().filter(|node| !node.is_missing()) {
        match token.kind() {
            "string_start" => strings += 1,
            "string_end" => strings -= 1,
            "(" | "[" | "{" => brackets += 1,
            ")" | "]" | "}" => brackets -= 1,
            _ => {}
        }
    }
    strings > 0 || brackets > 0 || lines.ends_with("\\\n")
}
