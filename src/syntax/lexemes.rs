//! A source as its tokens, each with its role and with where statements begin, for comparing programs.

use super::tree::{Parsed, is_comment, is_string};
use crate::model::Grammar;
use tree_sitter::{Node, TreeCursor};

/// The endings of the kinds of node that start a statement, or define something.
const STARTERS: [&str; 7] = [
    "_statement",
    "declaration",
    "_definition",
    "_item",
    "_specifier",
    "_arm",
    "_include",
];
/// The endings of the kinds of node whose braces only hold statements together.
const BLOCKS: [&str; 5] = [
    "block",
    "compound_statement",
    "body",
    "declaration_list",
    "ERROR",
];

pub struct Lexeme<'a> {
    pub text: &'a str,
    pub role: Role,
    /// Counted from 1.
    pub line: usize,
    pub starts_a_statement: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// A keyword, an operator or a number.
    Fixed,
    /// The name of a variable or a field.
    Name,
    /// The name of a function that is called or of a type, which may be a library's.
    Reference,
    /// The name of a function or a type, where it is defined.
    Definition,
    Text,
    Comment,
}

/// Leaves out the punctuation that only lays a program out. A source that cannot be parsed has no
/// lexemes.
pub fn lexemes(grammar: Grammar, source: &str) -> Vec<Lexeme<'_>> {
    let Some(parsed) = Parsed::new(grammar, source) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    let mut cursor = parsed.root().walk();
    // Asking a node for its parent would search from the root each time.
    let mut ancestors: Vec<&str> = Vec::new();
    let mut is_at_a_start = true;
    loop {
        let node = cursor.node();
        let kind = node.kind();
        let parent = ancestors.last().copied().unwrap_or("");
        is_at_a_start |= starts_a_statement(kind, parent);
        if !is_comment(node) && !is_string(node) && cursor.goto_first_child() {
            ancestors.push(kind);
            continue;
        }
        if ends_a_statement(kind, parent) {
            is_at_a_start = true;
        } else if !parsed.text(node).is_empty() {
            let role = role_of(&parsed, node, cursor.field_name(), parent);
            found.push(Lexeme {
                text: parsed.text(node),
                role,
                line: node.start_position().row + 1,
                starts_a_statement: is_at_a_start && role != Role::Comment,
            });
            is_at_a_start &= role == Role::Comment;
        }
        if !go_past(&mut cursor, &mut ancestors) {
            return found;
        }
    }
}

fn go_past(cursor: &mut TreeCursor, ancestors: &mut Vec<&str>) -> bool {
    while !cursor.goto_next_sibling() {
        if !cursor.goto_parent() {
            return false;
        }
        ancestors.pop();
    }
    true
}

fn starts_a_statement(kind: &str, parent: &str) -> bool {
    if kind.contains("parameter") || kind.contains("type") || kind.contains("class_specifier") {
        return false;
    }
    let is_a_branch = matches!(kind, "else" | "elif" | "except" | "catch" | "finally");
    is_a_branch
        || matches!(parent, "block" | "module")
        || STARTERS.iter().any(|it| kind.ends_with(it))
}

fn ends_a_statement(kind: &str, parent: &str) -> bool {
    kind == ";" || (matches!(kind, "{" | "}") && BLOCKS.iter().any(|it| parent.ends_with(it)))
}

fn role_of(parsed: &Parsed, node: Node, field: Option<&str>, parent: &str) -> Role {
    let kind = node.kind();
    let is_a_docstring = kind == "string" && parent == "expression_statement";
    if is_comment(node) || is_a_docstring {
        return Role::Comment;
    }
    if is_string(node) {
        return Role::Text;
    }
    if !kind.ends_with("identifier") {
        return Role::Fixed;
    }
    let is_a_heading = field == Some("name") && STARTERS.iter().any(|it| parent.ends_with(it));
    if is_a_heading || matches!(parent, "function_declarator" | "type_definition") {
        Role::Definition
    } else if kind == "type_identifier" || is_called(parsed, node) {
        Role::Reference
    } else {
        Role::Name
    }
}

/// A macro of Rust is called with a `!`.
fn is_called(parsed: &Parsed, name: Node) -> bool {
    let after = parsed.text_after(name).trim_start_matches(' ');
    after.starts_with(['(', '!']) && !after.starts_with("!=")
}
