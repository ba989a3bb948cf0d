//! Java: the names that a text declares, and the types that it takes from elsewhere.

use crate::model::Grammar;
use crate::syntax::tree::Parsed;
use std::collections::BTreeSet;
use tree_sitter::Node;

/// Lists the types, methods, variables and constants that the text declares, at any depth.
pub fn declared_names(text: &str) -> BTreeSet<&str> {
    let Some(parsed) = Parsed::new(Grammar::Java, text) else {
        return BTreeSet::new();
    };
    let declarations = parsed.nodes().filter(|&node| is_declaration(node));
    declarations.map(|it| parsed.field(it, "name")).collect()
}

/// Lists the types that statements name without a package, and do not declare themselves.
pub fn types_used(statements: &str) -> BTreeSet<&str> {
    let Some(parsed) = Parsed::new(Grammar::Java, statements) else {
        return BTreeSet::new();
    };
    let declared = declared_names(statements);
    let mut types = BTreeSet::new();
    // The nodes before this byte are the later parts of a name such as `Map.Entry`.
    let mut dotted_name_end = 0;
    for node in parsed.nodes() {
        let name = match node.kind() {
            _ if node.start_byte() < dotted_name_end => continue,
            "type_identifier" => parsed.text(node),
            "scoped_type_identifier" => {
                dotted_name_end = node.end_byte();
                parsed.text(node).split('.').next().unwrap_or("")
            }
            "method_invocation" | "field_access" => parsed.field(node, "object"),
            _ => continue,
        };
        if is_named_as_a_type(name) && !declared.contains(name) {
            types.insert(name);
        }
    }
    types
}

fn is_declaration(node: Node) -> bool {
    let kind = node.kind();
    kind.ends_with("_declaration") || matches!(kind, "variable_declarator" | "enum_constant")
}

/// Only custom tells `Math` in `Math.abs(x)` from a variable, a constant or a package.
fn is_named_as_a_type(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
        && name.contains(char::is_lowercase)
        && name.chars().all(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::types_used;

    #[test]
    fn a_type_counts_unless_it_has_a_package_or_is_the_codes_own() {
        let code = "class Own extends Base {} var a = new Own(); // Comment
            Map.Entry<Key, java.util.List> e = Color.RED.of(\"Text\").x; LIMIT.f(Arrays.of(a));";
        let types = Vec::from_iter(types_used(code));
        assert_eq!(types, ["Arrays", "Base", "Color", "Key", "Map"]);
    }
}
