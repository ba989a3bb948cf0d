//! The docstrings that `doctest` would look at, and what else tells what kind of file this is.

use super::literals::string_of;
use crate::model::Grammar;
use crate::syntax::tree::{Parsed, ancestors, children, is_comment};
use tree_sitter::Node;

/// What stands where a student is to write.
const BLANKS: [&str; 3] = ["...", "None", "NotImplemented"];

pub struct Docstring {
    /// Such as `area` or `Stack.push`. The module's own has none.
    pub name: String,
    pub text: String,
    /// Whether its function is yet to be written.
    pub is_of_a_stub: bool,
}

/// Lists the docstrings of the module, and of its functions, classes and methods.
pub fn docstrings(source: &str) -> Vec<Docstring> {
    let Some(parsed) = Parsed::new(Grammar::Python, source) else {
        return Vec::new();
    };
    let owners = parsed
        .nodes()
        .filter(|&it| it.kind() == "module" || is_a_definition(it));
    owners
        .filter_map(|owner| docstring_of(&parsed, owner))
        .collect()
}

fn is_a_definition(node: Node) -> bool {
    matches!(node.kind(), "function_definition" | "class_definition")
}

fn docstring_of(parsed: &Parsed, owner: Node) -> Option<Docstring> {
    let mut statements = children(owner.child_by_field_name("body").unwrap_or(owner));
    statements.retain(|&it| it.is_named() && !is_comment(it));
    let first = statements
        .first()
        .filter(|it| it.kind() == "expression_statement")?;
    let text = string_of(parsed, first.named_child(0)?)?;

    let mut names = vec![parsed.field(owner, "name")];
    for outer in ancestors(owner).filter(|&it| it != owner && is_a_definition(it)) {
        if outer.kind() == "function_definition" {
            return None;
        }
        names.insert(0, parsed.field(outer, "name"));
    }
    Some(Docstring {
        name: names.join("."),
        text,
        is_of_a_stub: owner.kind() == "function_definition"
            && statements.iter().all(|&it| is_a_blank(parsed, it)),
    })
}

fn is_a_blank(parsed: &Parsed, statement: Node) -> bool {
    let text = parsed.text(statement);
    let value = text.strip_prefix("return").unwrap_or(text).trim();
    let is_only_a_string = statement.kind() == "expression_statement"
        && statement
            .named_child(0)
            .is_some_and(|it| it.kind() == "string");
    is_only_a_string
        || text == "pass"
        || text.starts_with("raise NotImplemented")
        || text.contains("____") && !text.contains('\n')
        || BLANKS.contains(&value)
}

/// Whether the file is written for Python 2, by its first line or by what only that version has.
pub fn is_python_2(source: &str) -> bool {
    let first_line = source.lines().next().unwrap_or("");
    if first_line.starts_with("#!") && first_line.contains("python2") {
        return true;
    }
    let Some(parsed) = Parsed::new(Grammar::Python, source) else {
        return false;
    };
    parsed.nodes().any(|node| match node.kind() {
        "print_statement" => true,
        "call" => parsed.field(node, "function") == "raw_input",
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::{docstrings, is_python_2};

    #[test]
    fn methods_are_found_and_inner_functions_are_not() {
        let source = "'M'\nclass A:\n    def f(self):\n        'F'\n        pass\n\
            def g():\n    'G'\n    def inner():\n        'I'\n    return inner\n";
        let found = docstrings(source);
        let summary = Vec::from_iter(
            found
                .iter()
                .map(|it| (&*it.name, &*it.text, it.is_of_a_stub)),
        );
        assert_eq!(
            summary,
            [("", "M", false), ("A.f", "F", true), ("g", "G", false)]
        );
    }

    #[test]
    fn a_print_statement_is_python_2() {
        assert!(is_python_2("print 'hi'\n"));
        assert!(!is_python_2("print('hi')\n"));
    }
}
