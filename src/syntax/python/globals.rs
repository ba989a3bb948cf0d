//! The names that a Python file leaves among its globals.

use crate::model::Grammar;
use crate::syntax::tree::{Parsed, children, descendants, fields};
use std::collections::BTreeSet;
use tree_sitter::Node;

/// One name that an import at the top level binds.
pub struct Import {
    pub name: String,
    pub module: String,
    /// The text of the whole statement.
    pub statement: String,
}

pub fn imports(text: &str) -> Vec<Import> {
    let Some(parsed) = Parsed::new(Grammar::Python, text) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for statement in children(parsed.root()) {
        if matches!(
            statement.kind(),
            "import_statement" | "import_from_statement"
        ) {
            for name in names_bound_by(statement) {
                let module = statement.child_by_field_name("module_name").unwrap_or(name);
                found.push(Import {
                    name: parsed.text(name).into(),
                    module: parsed.text(module).into(),
                    statement: parsed.text(statement).into(),
                });
            }
        }
    }
    found
}

/// Lists what the top level defines, assigns or imports.
pub fn global_names(text: &str) -> BTreeSet<String> {
    let Some(parsed) = Parsed::new(Grammar::Python, text) else {
        return BTreeSet::new();
    };
    let names = children(parsed.root()).into_iter().flat_map(names_bound_by);
    names.map(|name| parsed.text(name).into()).collect()
}

fn names_bound_by(statement: Node) -> Vec<Node> {
    let statement = statement
        .child_by_field_name("definition")
        .unwrap_or(statement);
    if statement.kind() != "expression_statement" {
        let names = fields(statement, "name").into_iter();
        return names
            .map(|name| name.child_by_field_name("alias").unwrap_or(name))
            .collect();
    }
    let targets = children(statement)
        .into_iter()
        .filter(|it| it.kind() == "assignment");
    targets
        .filter_map(|assignment| assignment.child_by_field_name("left"))
        .flat_map(descendants)
        .filter(|node| node.kind() == "identifier")
        .collect()
}

#[cfg(test)]
mod tests {
    use super::global_names;

    #[test]
    fn what_a_function_only_uses_is_no_global() {
        let text = "from m import n as a\nb, c = 1, 2\n@cache\ndef d(e):\n    f = area(e)\n";
        assert_eq!(Vec::from_iter(global_names(text)), ["a", "b", "c", "d"]);
    }
}
