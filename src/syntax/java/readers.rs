//! Finds where a Java program makes a reader of its standard input.

use crate::model::Grammar;
use crate::syntax::tree::{Parsed, ancestors};
use std::ops::Range;
use tree_sitter::Node;

/// The `System.in` of a `new Scanner(System.in)`, or of any other constructor.
pub struct Reader {
    pub place: Range<usize>,
    /// Whether it may run more than once: it is neither static, nor in `main` outside any loop.
    pub may_repeat: bool,
}

pub fn readers_of_stdin(text: &str) -> Vec<Reader> {
    let Some(parsed) = Parsed::new(Grammar::Java, text) else {
        return Vec::new();
    };
    let mut readers = Vec::new();
    for node in parsed.nodes() {
        let is_stdin = node.kind() == "field_access" && parsed.text(node) == "System.in";
        if is_stdin && is_given_to_a_constructor(node) {
            readers.push(Reader {
                place: node.byte_range(),
                may_repeat: ancestors(node).any(|outer| repeats(&parsed, outer)),
            });
        }
    }
    readers
}

fn is_given_to_a_constructor(argument: Node) -> bool {
    let call = ancestors(argument).nth(1);
    call.is_some_and(|call| call.kind() == "object_creation_expression")
}

fn repeats(parsed: &Parsed, node: Node) -> bool {
    match node.kind() {
        "method_declaration" => parsed.field(node, "name") != "main",
        "field_declaration" => !parsed.text(node).contains("static "),
        "constructor_declaration" | "lambda_expression" => true,
        "for_statement" | "enhanced_for_statement" | "while_statement" | "do_statement" => true,
        _ => false,
    }
}
