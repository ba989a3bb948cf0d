//! What a Python file imports and defines, and whether it is a script or only a module.

use super::statements::{is_input_call, is_main_guard};
use crate::syntax::{
    outline::{EntryPoint, Outline, Symbol},
    tree::{Parsed, children, descendants, fields},
};
use tree_sitter::Node;

pub fn outline(parsed: &Parsed) -> Outline {
    let mut outline = Outline::default();
    for node in parsed.nodes() {
        if matches!(node.kind(), "import_statement" | "import_from_statement") {
            outline.imports.extend(imports(parsed, node));
        }
    }
    outline.opening_imports = opening_imports(parsed);
    for statement in children(parsed.root()) {
        if let Some(name) = name_defined(parsed, statement) {
            outline.defines.push(Symbol::named(name));
        } else if is_main_guard(parsed, statement) {
            if outline.entry == EntryPoint::Absent {
                outline.entry = EntryPoint::Present;
            }
        } else if does_something(parsed, statement) {
            outline.entry = EntryPoint::OnImport;
        }
    }
    outline
}

fn opening_imports(parsed: &Parsed) -> Vec<String> {
    let mut found = Vec::new();
    for statement in children(parsed.root()) {
        match statement.kind() {
            "import_statement" | "import_from_statement" => {
                found.extend(imports(parsed, statement));
            }
            "comment" | "future_import_statement" => {}
            "expression_statement" if is_a_docstring(statement) => {}
            _ => break,
        }
    }
    found
}

fn is_a_docstring(statement: Node) -> bool {
    let first = statement.named_child(0);
    first.is_some_and(|it| it.kind() == "string")
}

/// Lists what an import statement names. `from a import b` gives both `a.b` and `a`, since `b` may
/// be a module.
fn imports(parsed: &Parsed, statement: Node) -> Vec<String> {
    let mut names = Vec::new();
    for name in fields(statement, "name") {
        let without_alias = name.child_by_field_name("name").unwrap_or(name);
        names.push(parsed.text(without_alias).to_string());
    }
    let module = parsed.field(statement, "module_name");
    if module.is_empty() {
        return names;
    }
    if parsed.has_child(statement, "*") {
        names.push("*".into());
    }
    let dot = if module.ends_with('.') { "" } else { "." };
    let mut imports = Vec::new();
    for name in names {
        imports.push(format!("{module}{dot}{name}"));
    }
    imports.push(module.into());
    imports
}

/// Returns the name of the function or class that a statement defines, decorated or not.
fn name_defined<'a>(parsed: &Parsed<'a>, statement: Node) -> Option<&'a str> {
    let decorated = statement.child_by_field_name("definition");
    let definition = decorated.unwrap_or(statement);
    match definition.kind() {
        "function_definition" | "class_definition" => Some(parsed.field(definition, "name")),
        _ => None,
    }
}

/// Whether a top-level statement does something, and does not merely set the module up.
fn does_something(parsed: &Parsed, statement: Node) -> bool {
    match statement.kind() {
        "import_statement" | "import_from_statement" | "future_import_statement" => false,
        "pass_statement" | "type_alias_statement" => false,
        "expression_statement" => match statement.named_child(0).map(|inner| inner.kind()) {
            Some("string") => false,
            Some("assignment") => descendants(statement).any(|node| is_input_call(parsed, node)),
            _ => true,
        },
        _ => true,
    }
}
