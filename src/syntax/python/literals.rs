//! Reads the values that a Python file writes out, without running it.

use crate::model::Grammar;
use crate::syntax::tree::{Parsed, children, is_comment};
use serde_json::{Map, Value};
use tree_sitter::Node;

const DEEPEST_NESTING: usize = 50;

/// Returns what the file's top level assigns to this name, if that is made only of literals.
pub fn assigned_literal(source: &str, name: &str) -> Option<Value> {
    let parsed = Parsed::new(Grammar::Python, source)?;
    let statements = children(parsed.root());
    let mut assignments = statements.iter().filter_map(|it| it.named_child(0));
    let assignment =
        assignments.rfind(|&it| it.kind() == "assignment" && parsed.field(it, "left") == name)?;
    value_of(&parsed, assignment.child_by_field_name("right")?, 0)
}

fn value_of(parsed: &Parsed, node: Node, depth: usize) -> Option<Value> {
    if depth > DEEPEST_NESTING || node.has_error() {
        return None;
    }
    let mut parts = children(node);
    parts.retain(|&part| part.is_named() && !is_comment(part));
    match node.kind() {
        "true" => Some(Value::Bool(true)),
        "false" => Some(Value::Bool(false)),
        "none" => Some(Value::Null),
        "integer" | "float" => parsed.text(node).parse::<f64>().ok().map(Value::from),
        "string" | "concatenated_string" => string_of(parsed, node).map(Value::String),
        "parenthesized_expression" => value_of(parsed, *parts.first()?, depth + 1),
        "list" | "tuple" => parts
            .iter()
            .map(|&item| value_of(parsed, item, depth + 1))
            .collect(),
        "dictionary" => {
            let mut entries = Map::new();
            for pair in parts {
                let key = string_of(parsed, pair.child_by_field_name("key")?)?;
                entries.insert(
                    key,
                    value_of(parsed, pair.child_by_field_name("value")?, depth + 1)?,
                );
            }
            Some(Value::Object(entries))
        }
        _ => None,
    }
}

/// Returns the text of a string, or of several side by side. An f-string has none until it is run.
pub(super) fn string_of(parsed: &Parsed, node: Node) -> Option<String> {
    if node.kind() == "concatenated_string" {
        let pieces = children(node)
            .into_iter()
            .filter(|it| it.kind() == "string");
        return pieces.map(|piece| string_of(parsed, piece)).collect();
    }
    let parts = children(node);
    let [opening, .., closing] = parts[..] else {
        return None;
    };
    let prefix = parsed.text(opening).to_lowercase();
    if node.kind() != "string" || prefix.contains('f') {
        return None;
    }
    let written = parsed.between(opening.end_byte(), closing.start_byte());
    if prefix.contains('r') {
        return Some(written.into());
    }
    Some(unescaped(written))
}

fn unescaped(written: &str) -> String {
    let mut text = String::new();
    let mut rest = written;
    while let Some((before, after)) = rest.split_once('\\') {
        text += before;
        let (meant, length) = escape_at(after);
        text.extend(meant);
        rest = &after[length..];
    }
    text + rest
}

/// Returns the character that follows from a backslash, and how many bytes after it say so.
fn escape_at(text: &str) -> (Option<char>, usize) {
    match text.chars().next() {
        Some('\n') => (None, 1),
        Some('n') => (Some('\n'), 1),
        Some('t') => (Some('\t'), 1),
        Some('r') => (Some('\r'), 1),
        Some(c @ ('\\' | '\'' | '"')) => (Some(c), 1),
        Some('x') => by_its_number(text, 2),
        Some('u') => by_its_number(text, 4),
        Some('U') => by_its_number(text, 8),
        _ => (Some('\\'), 0),
    }
}

fn by_its_number(text: &str, digits: usize) -> (Option<char>, usize) {
    let number = text
        .get(1..=digits)
        .and_then(|it| u32::from_str_radix(it, 16).ok());
    match number.and_then(char::from_u32) {
        Some(c) => (Some(c), digits + 1),
        None => (Some('\\'), 0),
    }
}

#[cfg(test)]
mod tests {
    use super::assigned_literal;
    use serde_json::json;

    #[test]
    fn a_dict_of_literals_is_read() {
        let source =
            "x = 1\ntest = {'a': [2, None, True],  # why\n 'b': ('\\xe9\\n' r'\\n'), 'c': ''}\n";
        let expected = json!({"a": [2.0, null, true], "b": "é\n\\n", "c": ""});
        assert_eq!(assigned_literal(source, "test"), Some(expected));
    }

    #[test]
    fn whatever_would_have_to_be_run_is_not() {
        assert_eq!(assigned_literal("test = {'a': open('x')}", "test"), None);
        assert_eq!(assigned_literal("test = f'{x}'", "test"), None);
    }
}
