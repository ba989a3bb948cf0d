//! Puts probes into one line of C, C++ or Java, to see its variables just before they are used.
//!
//! A probe is any code that the caller writes. No line break is added, so every line keeps its number.

use super::tree::{Parsed, descendants, fills};
use crate::model::Grammar;
use itertools::Itertools;
use std::collections::BTreeSet;
use tree_sitter::Node;

const MOST_NAMES: usize = 6;
const STATEMENTS: [&str; 4] = [
    "expression_statement",
    "return_statement",
    "declaration",
    "local_variable_declaration",
];
const BLOCKS: [&str; 3] = ["compound_statement", "block", "constructor_body"];
const BRANCHES: [&str; 4] = [
    "if_statement",
    "while_statement",
    "for_statement",
    "do_statement",
];

/// Where a probe stands.
#[derive(Clone, Copy)]
pub enum Form {
    /// Before a statement, as a statement of its own.
    Statement,
    /// Before a condition and an `&&`, so it has to be true.
    Condition,
}

/// Writes a probe of these variables.
pub type WriteProbe = fn(&[&str], Form) -> String;

/// Returns the text with a probe at each statement and condition of this line, counted from 1.
/// `None` if none of them reads a variable.
pub fn with_probes(grammar: Grammar, text: &str, line: usize, write: WriteProbe) -> Option<String> {
    let parsed = Parsed::new(grammar, text)?;
    let variables = declared_variables(&parsed, parsed.root());
    let mut insertions = Vec::new();
    for node in parsed.nodes().filter(|node| is_on_line(*node, line)) {
        let Some(form) = form_at(node) else {
            continue;
        };
        let names = variables_read(&parsed, node, &variables);
        if !names.is_empty() {
            let (before, after) = surroundings(node, form, &write(&names, form));
            insertions.push((node.start_byte(), before));
            insertions.push((node.end_byte(), after.into()));
        }
    }
    if insertions.is_empty() {
        return None;
    }
    insertions.sort_by_key(|(offset, _)| *offset);
    let mut probed = text.to_string();
    for (offset, insertion) in insertions.iter().rev() {
        probed.insert_str(*offset, insertion);
    }
    Some(probed)
}

fn is_on_line(node: Node, line: usize) -> bool {
    (node.start_position().row..=node.end_position().row).contains(&(line - 1))
}

fn form_at(node: Node) -> Option<Form> {
    let parent = node.parent()?;
    if STATEMENTS.contains(&node.kind()) {
        let is_a_declaration = node.kind().ends_with("declaration");
        // Elsewhere a declaration is global, or starts a `for`.
        return (!is_a_declaration || BLOCKS.contains(&parent.kind())).then_some(Form::Statement);
    }
    (condition_around(node) && node.is_named()).then_some(Form::Condition)
}

/// Whether the node is all of a condition, without the brackets that the statement needs.
fn condition_around(node: Node) -> bool {
    let is_brackets =
        |it: Node| matches!(it.kind(), "parenthesized_expression" | "condition_clause");
    let condition = node.parent().filter(|it| is_brackets(*it)).unwrap_or(node);
    let Some(statement) = condition
        .parent()
        .filter(|it| BRANCHES.contains(&it.kind()))
    else {
        return false;
    };
    !is_brackets(node) && statement.child_by_field_name("condition") == Some(condition)
}

fn surroundings(node: Node, form: Form, probe: &str) -> (String, &'static str) {
    let is_in_a_block = node.parent().is_some_and(|it| BLOCKS.contains(&it.kind()));
    match form {
        Form::Condition => (format!("{probe} && ("), ")"),
        Form::Statement if is_in_a_block => (format!("{probe} "), ""),
        Form::Statement => (format!("{{ {probe} "), " }"),
    }
}

/// Lists the names of the variables and parameters that are declared within a node.
pub(super) fn declared_variables<'a>(parsed: &Parsed<'a>, node: Node) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for outer in descendants(node) {
        let field = match outer.kind() {
            "function_declarator" => continue,
            "variable_declarator" | "formal_parameter" | "enhanced_for_statement" => "name",
            _ => "declarator",
        };
        let mut cursor = outer.walk();
        let mut declared = Vec::from_iter(outer.children_by_field_name(field, &mut cursor));
        if outer.kind() == "reference_declarator" {
            declared.extend(outer.named_child(0));
        }
        declared.retain(|name| name.kind().ends_with("identifier"));
        names.extend(declared.into_iter().map(|name| parsed.text(name)));
    }
    names
}

fn variables_read<'a>(parsed: &Parsed<'a>, node: Node, variables: &BTreeSet<&str>) -> Vec<&'a str> {
    let own = declared_variables(parsed, node);
    let names = descendants(node).filter(|it| it.kind() == "identifier" && is_read(*it));
    let names = names.map(|name| parsed.text(name));
    let names = names.filter(|name| variables.contains(name) && !own.contains(name));
    names.unique().take(MOST_NAMES).collect()
}

/// A name is not read where it is assigned, is a member's, or has its address taken.
fn is_read(name: Node) -> bool {
    let Some(parent) = name.parent() else {
        return false;
    };
    let operator = parent.child_by_field_name("operator").map(|it| it.kind());
    match parent.kind() {
        "assignment_expression" => !fills(name, "left") || operator != Some("="),
        "pointer_expression" => operator != Some("&"),
        _ => !fills(name, "field") && !fills(name, "name"),
    }
}

#[cfg(test)]
mod tests {
    use super::{Form, Grammar, with_probes};

    fn probed(body: &str) -> Option<String> {
        let text = format!("void f(int n, int *a) {{ int i, s;\n{body}\n}}");
        let write = |names: &[&str], _: Form| format!("<{}>", names.join(" "));
        let text = with_probes(Grammar::C, &text, 2, write)?;
        text.lines().nth(1).map(String::from)
    }

    #[test]
    fn a_condition_and_a_bare_body_each_get_their_own_probe() {
        assert_eq!(
            probed("for (i = 0; i < n; i++) s += a[i];").unwrap(),
            "for (i = 0; <i n> && (i < n); i++) { <s a i> s += a[i]; }"
        );
        assert_eq!(probed("if (a[i]) {}").unwrap(), "if (<a i> && (a[i])) {}");
    }

    #[test]
    fn what_is_only_declared_or_assigned_is_not_probed() {
        assert_eq!(
            probed("int k = n, m = k;").unwrap(),
            "<n> int k = n, m = k;"
        );
        assert_eq!(probed("s = g(&i);"), None);
    }
}
