//! Finds the `input()` with which a script only holds its window open.
//!
//! It is the very last statement, with its result unused. It may end the `__main__` guard, a
//! `finally`, or a function that the last statement alone calls.

use super::statements::{is_input_call, is_main_guard};
use crate::model::Grammar;
use crate::syntax::tree::{Parsed, children, descendants};
use std::ops::Range;
use tree_sitter::Node;

/// Returns the byte range of the statement that pauses, if there is one.
pub fn final_pause(text: &str) -> Option<Range<usize>> {
    let parsed = Parsed::new(Grammar::Python, text)?;
    let last = last_statement_run(&parsed)?;
    let call = lone_call(last).or_else(|| value_never_read(&parsed, last))?;
    let arguments = call.child_by_field_name("arguments")?;
    // The prompt of a pause is fixed text. One that is computed may be the program's answer.
    let is_prompt_computed =
        descendants(arguments).any(|node| matches!(node.kind(), "identifier" | "call"));
    if !is_input_call(&parsed, call) || is_prompt_computed {
        return None;
    }
    Some(last.byte_range())
}

/// Finds the script's last statement, looking into a final guard, function call and `finally`.
fn last_statement_run<'tree>(parsed: &'tree Parsed) -> Option<Node<'tree>> {
    let mut last = last_child(parsed.root())?;
    if is_main_guard(parsed, last) {
        last = last_child(last.child_by_field_name("consequence")?)?;
    }
    if let Some(body) = body_called_only_by(parsed, last) {
        last = last_child(body)?;
    }
    if let Some(clause) = last_child(last)
        && clause.kind() == "finally_clause"
    {
        let block = last_child(clause)?;
        last = last_child(block)?;
    }
    Some(last)
}

fn last_child(node: Node<'_>) -> Option<Node<'_>> {
    children(node).pop()
}

/// Returns the body of the function that this statement calls, if nothing else names it.
fn body_called_only_by<'tree>(parsed: &'tree Parsed, statement: Node) -> Option<Node<'tree>> {
    let name = parsed.field(lone_call(statement)?, "function");
    let its_definition_and_that_call = 2;
    if count_mentions(parsed, name) != its_definition_and_that_call {
        return None;
    }
    let function = children(parsed.root())
        .into_iter()
        .find(|&node| node.kind() == "function_definition" && parsed.field(node, "name") == name)?;
    function.child_by_field_name("body")
}

/// Returns the call, if the statement is a call and nothing else.
fn lone_call(statement: Node<'_>) -> Option<Node<'_>> {
    match children(statement)[..] {
        [call] if statement.kind() == "expression_statement" && call.kind() == "call" => Some(call),
        _ => None,
    }
}

/// Returns the `value` of the statement `key = value`, if `key` appears nowhere else.
fn value_never_read<'tree>(parsed: &Parsed, statement: Node<'tree>) -> Option<Node<'tree>> {
    let assignment = statement.named_child(0)?;
    let variable = parsed.field(assignment, "left");
    if assignment.kind() != "assignment" || count_mentions(parsed, variable) != 1 {
        return None;
    }
    assignment.child_by_field_name("right")
}

fn count_mentions(parsed: &Parsed, name: &str) -> usize {
    parsed
        .nodes()
        .filter(|&node| node.kind() == "identifier" && parsed.text(node) == name)
        .count()
}

#[cfg(test)]
mod tests {
    use super::final_pause;

    #[test]
    fn a_pause_is_the_very_last_statement_that_runs() {
        let scripts = [
            "print(1)\ninput('Enter')  # wait\n# end",
            "if __name__ == '__main__':\n    print(1)\n    input('Enter')",
            "def main():\n    print(1)\n    input('Enter')\nmain()",
            "try:\n    print(1)\nfinally:\n    input('Enter')",
        ];
        for text in scripts {
            assert_eq!(&text[final_pause(text).unwrap()], "input('Enter')");
        }
    }

    #[test]
    fn an_input_that_may_matter_is_no_pause() {
        let scripts = [
            "print(x)\nx = input()",
            "input()\nprint(1)",
            "input(f'{total}')",
            "while True:\n    input()",
            "def ask():\n    input()\nask()\nask()",
        ];
        for text in scripts {
            assert_eq!(final_pause(text), None, "{text}");
        }
    }
}
