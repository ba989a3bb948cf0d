//! Reads the head and the fields of a C++ class, struct or union.

use super::{
    declarator::{is_function, name_node},
    entities::{Class, ClassName, Part, Place},
    items::{items, one_line},
};
use crate::model::text::words;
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
    for (member, is_public) in members(parsed, specifier) {
        let unnamed_fields = fields_of_unnamed_member(parsed, member);
        let own_fields = field_names(parsed, member);
        class.is_open &= unnamed_fields.is_empty() && (is_public || own_fields.is_empty());
        for name in unnamed_fields.into_iter().chain(own_fields) {
            class.fields.push(Part { name, is_public });
        }
    }
    class
}

/// Lists the members of a class, each with whether it is public.
pub fn members<'a>(parsed: &Parsed, specifier: Node<'a>) -> Vec<(Node<'a>, bool)> {
    let mut members = Vec::new();
    let mut is_public = is_public_by_default(specifier);
    let body = specifier.child_by_field_name("body").map(items);
    for member in body.unwrap_or_default() {
        if member.kind() == "access_specifier" {
            is_public = parsed.text(member).starts_with("public");
        } else {
            members.push((member, is_public));
        }
    }
    members
}

fn is_public_by_default(specifier: Node) -> bool {
    specifier.kind() != "class_specifier"
}

fn bases(parsed: &Parsed, specifier: Node) -> Vec<Part> {
    let mut clauses = children(specifier);
    clauses.retain(|clause| clause.kind() == "base_class_clause");
    let mut bases = Vec::new();
    let mut is_public = is_public_by_default(specifier);
    for part in clauses.into_iter().flat_map(children) {
        if part.kind() == "access_specifier" {
            is_public = parsed.text(part).starts_with("public");
            continue;
        }
        bases.push(Part {
            name: one_line(parsed, part),
            is_public: is_public || publishes_inherited_members(parsed, specifier),
        });
        is_public = is_public_by_default(specifier);
    }
    bases
}

/// Whether a class has a public `using Base::member;`, which opens even a private base.
fn publishes_inherited_members(parsed: &Parsed, specifier: Node) -> bool {
    for (member, is_public) in members(parsed, specifier) {
        if is_public && member.kind() == "using_declaration" {
            let path: Vec<&str> = words(parsed.text(member)).collect();
            let is_of_constructors = path
                .split_last()
                .is_some_and(|(last, rest)| rest.contains(last));
            if !is_of_constructors {
                return true;
            }
        }
    }
    false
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
