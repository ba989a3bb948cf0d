//! Reads a statement that only Python can run: where it ends, and whether it has a result.

use super::statement::{Form, Statement};
use regex::Regex;
use std::sync::LazyLock;
use tree_sitter::{Node, Parser, Tree};

/// What decides where a line ends: strings, comments, an escaped line break, and brackets.
static TOKEN: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let strings = r#"'''(?:\\.|.)*?'''|"""(?:\\.|.)*?"""|'(?:\\.|[^'\n])*'|"(?:\\.|[^"\n])*""#;
    Regex::new(&format!(r"(?s){strings}|#[^\n]*|\\\n|[()\[\]{{}}\n]")).ok()
});

/// Returns the length of the first line, which goes on while a bracket or a string is open.
pub fn logical_line(text: &str) -> usize {
    let mut open_brackets = 0_usize;
    for token in TOKEN.iter().flat_map(|it| it.find_iter(text)) {
        match token.as_str() {
            "(" | "[" | "{" => open_brackets += 1,
            ")" | "]" | "}" => open_brackets = open_brackets.saturating_sub(1),
            "\n" if open_brackets == 0 => return token.start(),
            _ => {}
        }
    }
    text.len()
}

/// Returns `None` if the text is not Python.
pub fn statement(text: &str) -> Option<Statement> {
    let tree = parse(text)?;
    let root = tree.root_node();
    if root.has_error() {
        return None;
    }
    let nodes: Vec<Node> = root.children(&mut root.walk()).collect();
    let last = *nodes.iter().rfind(|node| node.kind() != "comment")?;
    // A block with nothing in it is no error to the grammar.
    let text = text[..last.end_byte()].trim_end();
    if text.ends_with(':') {
        return None;
    }
    Some(Statement {
        text: text.into(),
        quiet: !has_result(last),
        form: Form::Python(names_in(root, text)),
    })
}

fn parse(text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    let python = tree_sitter_python::LANGUAGE.into();
    parser.set_language(&python).ok()?;
    parser.parse(text, None)
}

/// Whether this, the last node of a statement, is an expression. After a `;`, it is that `;`.
fn has_result(last: Node) -> bool {
    let inner = last.named_child(0).map(|node| node.kind());
    last.kind() == "expression_statement"
        && !matches!(inner, Some("assignment" | "augmented_assignment"))
}

/// Lists the identifiers in the order of the text, without attributes or the keywords of calls.
fn names_in(root: Node, text: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        match node.kind() {
            "identifier" => names.extend(text.get(node.byte_range()).map(String::from)),
            "attribute" => pending.extend(node.child_by_field_name("object")),
            "keyword_argument" => pending.extend(node.child_by_field_name("value")),
            _ => {
                let children: Vec<Node> = node.named_children(&mut node.walk()).collect();
                pending.extend(children.into_iter().rev());
            }
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::{logical_line, statement};

    #[test]
    fn only_an_expression_has_a_result() {
        for text in ["a + b", "a = 1; a", "1, 2", "f(x=1)  # why", "(n := 2)"] {
            assert!(!statement(text).unwrap().quiet, "{text}");
        }
        for text in ["a += 1", "a + b;", "a, b = f()", "del a", "if a:\n  f(1)"] {
            assert!(statement(text).unwrap().quiet, "{text}");
        }
    }

    #[test]
    fn a_line_goes_on_inside_brackets_and_strings_but_not_in_what_looks_like_them() {
        for line in ["f([1,\n2]) + 1", "'''a\nb''' * 2", "'(' + x  # (", r"'\'('"] {
            assert_eq!(logical_line(&format!("{line}\nnext)")), line.len());
        }
    }
}
