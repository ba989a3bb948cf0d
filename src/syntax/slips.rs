//! The slips in C, C++ and Java that are legal, that a compiler lets pass, and that are rarely meant.

use super::tree::{Parsed, ancestors, children, descendants};
use crate::model::Grammar;
use tree_sitter::Node;

const LOOPS: [&str; 3] = ["for_statement", "while_statement", "enhanced_for_statement"];
const BLOCKS: [&str; 2] = ["compound_statement", "block"];

pub struct Slip {
    /// The name of its sentence in the catalogue.
    pub name: &'static str,
    /// Counted from 1.
    pub line: usize,
}

/// Lists the slips of one file. Python's are found while it runs, by `hooks/pitfalls.py`.
pub fn slips(grammar: Grammar, text: &str) -> Vec<Slip> {
    let has_braces = matches!(grammar, Grammar::C | Grammar::Cpp | Grammar::Java);
    let Some(parsed) = Parsed::new(grammar, text).filter(|_| has_braces) else {
        return Vec::new();
    };
    let mut slips = Vec::new();
    for node in parsed.nodes().filter(|node| !node.has_error()) {
        let name = match node.kind() {
            "binary_expression" => in_operation(&parsed, node, grammar),
            "assignment_expression" => in_assignment(&parsed, node, grammar),
            "comma_expression" => in_comma(&parsed, node),
            kind if LOOPS.contains(&kind) => in_loop(&parsed, node),
            _ => None,
        };
        let line = node.start_position().row + 1;
        slips.extend(name.map(|name| Slip { name, line }));
    }
    slips
}

fn in_operation(parsed: &Parsed, node: Node, grammar: Grammar) -> Option<&'static str> {
    let left = node.child_by_field_name("left")?;
    let right = node.child_by_field_name("right")?;
    let left_number = parsed.text(left).parse::<u64>().ok();
    let right_number = parsed.text(right).parse::<u64>().ok();
    let is_a_literal = right_number.is_some() || right.kind() == "char_literal";
    match parsed.field(node, "operator") {
        "/" if left_number?.checked_rem(right_number?)? != 0 => Some("integer-fraction"),
        "^" if right_number == Some(2) && !is_in_bitwise_code(parsed, node) => Some("caret-power"),
        "==" | "!=" if grammar == Grammar::Java && are_strings(parsed, [left, right]) => {
            Some("string-identity")
        }
        "||" if is_a_literal && parsed.field(left, "operator") == "==" => Some("bare-operand"),
        _ => None,
    }
}

fn are_strings(parsed: &Parsed, sides: [Node; 2]) -> bool {
    let has_a_literal = sides.iter().any(|it| it.kind() == "string_literal");
    has_a_literal || sides.iter().all(|it| is_declared_a_string(parsed, *it))
}

/// Whether the method around a name declares it as a `String`.
fn is_declared_a_string(parsed: &Parsed, name: Node) -> bool {
    let Some(method) = ancestors(name).find(|it| it.kind() == "method_declaration") else {
        return false;
    };
    let mut declarations = descendants(method).filter(|it| parsed.field(*it, "type") == "String");
    declarations.any(|declaration| {
        let declarator = declaration.child_by_field_name("declarator");
        parsed.field(declarator.unwrap_or(declaration), "name") == parsed.text(name)
    })
}

/// `size = size` and `count = count++`.
fn in_assignment(parsed: &Parsed, node: Node, grammar: Grammar) -> Option<&'static str> {
    if parsed.field(node, "operator") != "=" {
        return None;
    }
    let target = parsed.field(node, "left");
    match parsed.field(node, "right").strip_prefix(target)? {
        "" if grammar != Grammar::C => Some("self-assignment"),
        "++" | "--" => Some("undone-step"),
        _ => None,
    }
}

/// `x < 18,5` and `cin >> a, b`.
fn in_comma(parsed: &Parsed, node: Node) -> Option<&'static str> {
    let left = parsed.field(node, "left");
    let right = node.child_by_field_name("right")?;
    let is_on_a_stream = left.trim_start_matches("std::").starts_with("cin");
    match right.kind() {
        "number_literal" if left.ends_with(|c: char| c.is_ascii_digit()) => {
            Some("decimal-comma-in-code")
        }
        "identifier" if is_on_a_stream => Some("stream-comma"),
        _ => None,
    }
}

fn is_in_bitwise_code(parsed: &Parsed, node: Node) -> bool {
    let statement = ancestors(node).find(|it| it.kind().ends_with("statement"));
    let mut tokens = descendants(statement.unwrap_or(node));
    tokens.any(|token| matches!(parsed.field(token, "operator"), "&" | "|" | "<<" | ">>"))
}

fn in_loop(parsed: &Parsed, node: Node) -> Option<&'static str> {
    let body = node.child_by_field_name("body")?;
    let next = node.next_named_sibling();
    if parsed.text(body) == ";" && next.is_some_and(|next| BLOCKS.contains(&next.kind())) {
        return Some("empty-loop");
    }
    let has_continue = descendants(body).any(|it| it.kind() == "continue_statement");
    (!has_continue && always_leaves(body, 0)).then_some("single-round")
}

/// Whether every path through a statement ends in `return` or `break`.
fn always_leaves(statement: Node, depth: usize) -> bool {
    const DEEPEST: usize = 30;
    let leaves = |inner: Node| depth < DEEPEST && always_leaves(inner, depth + 1);
    match statement.kind() {
        "return_statement" | "break_statement" => true,
        "compound_statement" | "block" | "else_clause" => {
            children(statement).into_iter().any(leaves)
        }
        "if_statement" => ["consequence", "alternative"]
            .iter()
            .all(|branch| statement.child_by_field_name(branch).is_some_and(leaves)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::{Grammar, slips};

    fn in_c(body: &str) -> Vec<&'static str> {
        let found = slips(Grammar::C, &format!("int f(int n) {{ {body} }}"));
        found.into_iter().map(|slip| slip.name).collect()
    }

    #[test]
    fn each_slip_is_found() {
        assert_eq!(in_c("return 1/2 * n;"), ["integer-fraction"]);
        assert_eq!(in_c("return n^2;"), ["caret-power"]);
        assert_eq!(in_c("return n == 1 || 2;"), ["bare-operand"]);
        assert_eq!(in_c("while (n--); { g(); }"), ["empty-loop"]);
        assert_eq!(
            in_c("while (n) if (g()) return 1; else break;"),
            ["single-round"]
        );
        assert_eq!(in_c("n = n++;"), ["undone-step"]);
        let java = "class A { A(int n) { n = n; } }";
        assert_eq!(slips(Grammar::Java, java)[0].name, "self-assignment");
        assert_eq!(in_c("if (n < 18,5) g();"), ["decimal-comma-in-code"]);
    }

    #[test]
    fn java_compares_strings_by_identity_whether_they_are_written_out_or_declared() {
        let count_in = |test: &str| {
            let method = format!("boolean f(String s, int n) {{ String t = s; return {test}; }}");
            slips(Grammar::Java, &format!("class A {{ {method} }}")).len()
        };
        assert_eq!(["s == \"a\"", "s != t"].map(count_in), [1, 1]);
        assert_eq!(["s == null", "n == n"].map(count_in), [0, 0]);
    }

    #[test]
    fn its_right_twin_is_not() {
        let right = "n = 4/2 + 1.0/2 + (n & 1 ^ 2); n = n == 1 || n == 2; while (g()); g();
            n += n; n = -n; for (n = 0, m = 1; g(1,5); n++, m++) g();
            while (n) { if (g()) continue; break; } while (n) if (g()) break;";
        assert_eq!(in_c(right), [""; 0]);
    }
}
