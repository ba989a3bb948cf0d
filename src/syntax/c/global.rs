//! Reads the variables of a C++ source that belong to no object, and its other names for types.

use super::{
    callable::qualifiers,
    declarator::name_node,
    entities::{Alias, Global, Place},
};
use crate::syntax::tree::{Parsed, fields};
use tree_sitter::Node;

/// Reads one declarator as a global variable or a static member. `None` for a field, and for a
/// variable that is defined somewhere else.
pub fn global(parsed: &Parsed, item: Node, declarator: Node, place: &Place) -> Option<Global> {
    let is_member = !place.classes.is_empty();
    let is_inline = parsed.has_child(item, "inline") || parsed.has_child(item, "constexpr");
    let has_value = item.child_by_field_name("default_value").is_some();
    let is_defined = if is_member {
        parsed.has_child(item, "static") && (is_inline || has_value)
    } else {
        !parsed.has_child(item, "extern") || declarator.kind() == "init_declarator"
    };
    let mut path = qualifiers(parsed, declarator);
    path.push(parsed.text(name_node(declarator)).into());
    is_defined.then(|| Global {
        place: place.clone(),
        name: path.join("::"),
        is_only_a_value: is_member && !is_inline,
    })
}

/// Lists the names that a `typedef` or a `using` gives to a type as it is, with no `*` or `[]`.
pub fn aliases(parsed: &Parsed, item: Node, place: &Place) -> Vec<Alias> {
    let mut names = [fields(item, "declarator"), fields(item, "name")].concat();
    names.retain(|name| name.kind() == "type_identifier");
    let aliases = names.into_iter().map(|name| Alias {
        place: place.clone(),
        name: parsed.text(name).into(),
    });
    aliases.collect()
}
