//! The most that is read of a source's declarations. No person writes more.
//!
//! Each member repeats its class's name, and each variable its type, so without these a small file
//! could fill the grader's memory. What is beyond them counts as unread.

use super::items::declaring_parts;
use crate::model::Grammar;
use crate::syntax::tree::Parsed;

/// How deep types, classes and namespaces nest.
pub const MAX_DEPTH: usize = 12;
/// The bytes in the head of a function.
pub const MAX_HEAD_BYTES: usize = 2000;
/// The bytes in a name, or in the length of an array.
pub const MAX_WORD_BYTES: usize = 128;
/// The functions past which a class inherits no more constructors.
pub const MAX_CALLABLES: usize = 2000;
/// The bytes in a source with its headers, once its macros are expanded.
const MAX_TEXT_BYTES: usize = 4 << 20;
/// The nodes outside all bodies and values. A function has about twenty.
const MAX_NODES: usize = 20_000;

/// Parses a text, unless it declares too much.
pub fn parse_within_bounds(grammar: Grammar, text: &str) -> Option<Parsed<'_>> {
    if text.len() > MAX_TEXT_BYTES {
        return None;
    }
    Parsed::new(grammar, text).filter(is_within_bounds)
}

fn is_within_bounds(parsed: &Parsed) -> bool {
    let mut pending = vec![parsed.root()];
    for _ in 0..MAX_NODES {
        let Some(node) = pending.pop() else {
            return true;
        };
        let is_name = node.child_count() == 0 && node.kind().ends_with("identifier");
        if is_name && node.byte_range().len() > MAX_WORD_BYTES {
            return false;
        }
        pending.extend(declaring_parts(node));
    }
    false
}

#[cfg(test)]
mod tests {
    use crate::syntax::c::{Declarations, Interface};

    #[test]
    fn a_source_that_declares_too_much_is_unread_and_not_empty() {
        let long_name = format!("struct {} {{ int a; }}; int f() {{}}", "s".repeat(200));
        let many = format!("{} int f() {{}}", "int a;".repeat(10_000));
        let deep = format!("int {}f() {{}}", "*".repeat(50));
        for text in [long_name, many, deep] {
            assert!(Declarations::read(&text).doubts.unread.contains("f"));
        }
    }

    #[test]
    fn inherited_constructors_do_not_multiply_without_end() {
        let text = format!("struct A {{ A(int); {} }};", "using A::A;".repeat(18));
        assert!(Interface::read(&text).callables.len() <= 2 * super::MAX_CALLABLES);
    }
}
