//! Reads the head and the fields of a C++ class, struct or union.

use super::{
    declarator::{is_function, name_node},
    entities::{Class, ClassName, Place},
    items::{items, one_line},
};
use crate::syntax::tree::{Parsed, children, fields};
use tree_sitter::Node;

/// Reads a class's head. `None` for any other node, and for a class that cannot be named: one with
/// no name, or a template's specialisation.
pub fn class_name(
    parsed: &Parsed,
    specifier: Node,
    name: &str,
    template_parameters: &[String],
) -> Option<ClassName> {
    let kinds = ["class_specifier", "struct_specifier", "union_specifier"];
    if !kinds.contains(&specifier.kind()) || name.is_empty() || name.contains('<') {
        return None;
    }
    let is_final = parsed.has_child(specifier, "final");
    Some(ClassName {
        name: name.into(),
        template_parameters: template_parameters.to_vec(),
        can_be_a_base: !is_final && specifier.kind() != "union_specifier",
    })
}

pub fn read_class(parsed: &Parsed, specifier: Node, inside: &Place) -> Class {
    let mut class = Class {
        inside: inside.clone(),
        bases: bases(parsed, specifier),
        fields: Vec::new(),
        is_open: specifier.kind() != "union_specifier",
    };
    let mut is_public = specifier.kind() != "class_specifier";
    let members = specifier.child_by_field_name("body").map(items);
    for member in members.unwrap_or_default() {
        if member.kind() == "access_specifier" {
            is_public = parsed.text(member).starts_with("public");
        }
        let unnamed_fields = fields_of_unnamed_member(parsed, member);
        let own_fields = field_names(parsed, member);
        class.is_open &= unnamed_fields.is_empty() && (is_public || own_fields.is_empty());
        class.fields.extend(unnamed_fields);
        class.fields.extend(own_fields);
    }
    class
}

fn bases(parsed: &Parsed, specifier: Node) -> Vec<String> {
    let mut bases = Vec::new();
    for clause in children(specifier) {
        if clause.kind() == "base_class_clause" {
            let mut parts = children(clause);
            parts.retain(|part| part.kind() != "access_specifier");
            bases.extend(parts.into_iter().map(|base| one_line(parsed, base)));
        }
    }
    bases
}

fn field_names(parsed: &Parsed, member: Node) -> Vec<String> {
    if member.kind() != "field_declaration" || parsed.has_child(member, "static") {
        return Vec::new();
    }
    let mut names = Vec::new();
    for declarator in fields(member, "declarator") {
        if !is_function(declarator) {
            names.push(parsed.text(name_node(declarator)).into());
        }
    }
    names
}

/// Lists the fields of a `union { ... };`, which count as those of the class around it.
fn fields_of_unnamed_member(parsed: &Parsed, member: Node) -> Vec<String> {
    let mut names = Vec::new();
    if member.child_by_field_name("declarator").is_none()
        && let Some(specifier) = member.child_by_field_name("type")
        && specifier.child_by_field_name("name").is_none()
        && let Some(body) = specifier.child_by_field_name("body")
    {
        for inner in items(body) {
            names.extend(field_names(parsed, inner));
        }
    }
    names
}
