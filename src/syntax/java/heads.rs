//! Java: the heads of methods and constructors, such as `static int twice(int n)`.

use super::outline::{has_modifier, is_type, members};
use crate::model::Grammar;
use crate::syntax::{
    outline::is_camel_case_of,
    tree::{Parsed, children},
};
use itertools::Itertools;
use tree_sitter::Node;

/// Lists the heads of this name, which may come with its class, as `Stack.push`. They say only what
/// a call depends on, so `public` and `throws` are left out.
pub fn heads(text: &str, full_name: &str) -> Vec<String> {
    let Some(parsed) = Parsed::new(Grammar::Java, text) else {
        return Vec::new();
    };
    let (candidates, name) = match full_name.rsplit_once('.') {
        Some((class, name)) => (members_of(&parsed, class), name),
        None => (Vec::from_iter(parsed.nodes()), full_name),
    };
    let mut heads = Vec::new();
    for node in candidates {
        if is_callable(node) {
            let declared = parsed.field(node, "name");
            if declared == name || is_camel_case_of(name, declared) {
                heads.push(head(&parsed, node));
            }
        }
    }
    heads.into_iter().unique().collect()
}

fn members_of<'t>(parsed: &'t Parsed, class: &str) -> Vec<Node<'t>> {
    let types = parsed.nodes().filter(|&node| is_type(node));
    let namesakes = types.filter(|&node| parsed.field(node, "name") == class);
    namesakes.flat_map(members).collect()
}

/// A record's own head is that of its constructor.
fn is_callable(node: Node) -> bool {
    matches!(
        node.kind(),
        "method_declaration" | "constructor_declaration" | "record_declaration"
    )
}

fn head(parsed: &Parsed, node: Node) -> String {
    let mut head = String::new();
    if node.kind() == "method_declaration" {
        if has_modifier(parsed, node, "static") {
            head += "static ";
        }
        let generics = parsed.field(node, "type_parameters");
        head += &format!("{generics} {} ", parsed.field(node, "type"));
    }
    let parameters = node.child_by_field_name("parameters").map(children);
    let mut parameters = parameters.into_iter().flatten().map(|it| parsed.text(it));
    head += &format!("{}({})", parsed.field(node, "name"), parameters.join(", "));
    head.split_whitespace().join(" ")
}

#[cfg(test)]
mod tests {
    use super::heads;

    const TEXT: &str = "class A {
        public A(int n) {}
        @Deprecated public static int[] firstTwo(
            int[] all, // never empty
            String... rest) throws Exception { return firstTwo(all); }
        static record B(int x) { <T> T firstTwo(List<T> all) {} }
    }";

    #[test]
    fn a_head_is_one_line_that_says_what_a_call_depends_on() {
        let of_a = "static int[] firstTwo(int[] all, String... rest)";
        let of_b = "<T> T firstTwo(List<T> all)";
        assert_eq!(heads(TEXT, "firstTwo"), [of_a, of_b]);
        assert_eq!(heads(TEXT, "B.first_two"), [of_b]);
    }

    #[test]
    fn a_class_name_gives_its_constructors() {
        assert_eq!(heads(TEXT, "A"), ["A(int n)"]);
        assert_eq!(heads(TEXT, "B"), ["B(int x)"]);
    }
}
