//! Recognises the few shapes of Python code that more than one question is about.

use crate::syntax::tree::Parsed;
use tree_sitter::Node;

/// Whether a statement is `if __name__ == "__main__":`. Any `if` that tests `__name__` counts.
pub fn is_main_guard(parsed: &Parsed, statement: Node) -> bool {
    let condition = parsed.field(statement, "condition");
    statement.kind() == "if_statement" && condition.contains("__name__")
}

pub fn is_input_call(parsed: &Parsed, node: Node) -> bool {
    node.kind() == "call" && parsed.field(node, "function") == "input"
}
