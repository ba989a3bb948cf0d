//! Tells what one name does where it stands: it is declared, called or read, and on what.

use super::inventory::{Receiver, Usage};
use crate::model::text::is_among;
use crate::syntax::tree::{Parsed, children};
use tree_sitter::Node;

/// A member of something: the node's kind, the field with the member's name, and that of its owner.
const MEMBERS: [(&str, &str, &str); 6] = [
    ("attribute", "attribute", "object"),
    ("field_expression", "field", "argument"),
    ("field_access", "field", "object"),
    ("method_invocation", "name", "object"),
    ("qualified_identifier", "name", "scope"),
    ("scoped_identifier", "name", "path"),
];
/// The nodes that may lie between a declared name and the field that declares it.
const PATTERNS: &str = "pattern_list tuple_pattern list_pattern list_splat_pattern \
    dictionary_splat_pattern mut_pattern reference_pattern slice_pattern tuple_struct_pattern \
    pointer_declarator array_declarator reference_declarator parenthesized_declarator";
/// The nodes of which every name directly inside is declared.
const LISTS_OF_NAMES: &str = "parameters lambda_parameters typed_parameter as_pattern_target \
    closure_parameters inferred_parameters structured_binding_declarator";
/// The nodes that may hold several of Python's types, as `(str, int)` and `str | int` do.
const GROUPS_OF_TYPES: &str = "tuple list binary_operator generic_type";
/// Python's methods that change a collection.
const CHANGERS: &str = "append extend insert add update setdefault pop remove discard clear sort";

pub fn fills(parent: Node, field: &str, child: Node) -> bool {
    let mut cursor = parent.walk();
    let mut children = parent.children_by_field_name(field, &mut cursor);
    children.any(|it| it == child)
}

/// Returns the node that declares this name as a variable or a field, if one does.
pub fn declaration_of(name: Node) -> Option<Node> {
    let mut inner = name;
    let mut outer = name.parent()?;
    while is_among(PATTERNS, outer.kind()) && !fills(outer, "size", inner) {
        inner = outer;
        outer = outer.parent()?;
    }
    let field = match outer.kind() {
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_clause" => "left",
        "default_parameter"
        | "typed_default_parameter"
        | "named_expression"
        | "enumerator"
        | "variable_declarator"
        | "formal_parameter"
        | "enhanced_for_statement"
        | "static_item" => "name",
        "field_declaration" if outer.child_by_field_name("name").is_some() => "name",
        "let_declaration" | "let_condition" | "parameter" | "for_expression" => "pattern",
        "declaration"
        | "field_declaration"
        | "parameter_declaration"
        | "init_declarator"
        | "optional_parameter_declaration"
        | "for_range_loop" => "declarator",
        // In `int (*compare)(int)`, the name is a variable's.
        "function_declarator" if inner.kind() == "parenthesized_declarator" => "declarator",
        kind => return is_among(LISTS_OF_NAMES, kind).then_some(outer),
    };
    fills(outer, field, inner).then_some(outer)
}

/// Whether the name only introduces a function, a class or an argument, and uses nothing.
pub fn is_a_label(name: Node) -> bool {
    let Some(parent) = whole_name(name).parent() else {
        return false;
    };
    match parent.kind() {
        "function_declarator" => true,
        "method_invocation" => false,
        kind => !kind.contains("identifier") && fills(parent, "name", whole_name(name)),
    }
}

/// Returns all of `a.b.f` or `a::f<T>`, given its `f`.
pub fn whole_name(name: Node) -> Node {
    let mut whole = name;
    while let Some(parent) = whole.parent() {
        let is_member = MEMBERS.iter().any(|(kind, field, _)| {
            parent.kind() == *kind && *kind != "method_invocation" && fills(parent, field, whole)
        });
        let is_generic = is_among(
            "template_function template_method generic_function",
            parent.kind(),
        );
        let has_type_arguments = is_generic && parent.named_child(0) == Some(whole);
        if !is_member && !has_type_arguments {
            break;
        }
        whole = parent;
    }
    whole
}

pub fn receiver_of(parsed: &Parsed, name: Node) -> Receiver {
    let Some(owner) = owner_of(name) else {
        return Receiver::None;
    };
    match parsed.text(owner) {
        "self" | "Self" | "this" | "cls" => Receiver::Itself,
        "super" | "super()" => Receiver::Super,
        _ => Receiver::Named(last_name(parsed, owner).into()),
    }
}

fn owner_of(mut name: Node) -> Option<Node> {
    let mut parent = name.parent()?;
    if parent.kind().starts_with("template_") {
        name = parent;
        parent = parent.parent()?;
    }
    if parent.kind() == "method_reference" {
        return parent.named_child(0).filter(|owner| *owner != name);
    }
    if parent.kind() == "token_tree" {
        let mark = name
            .prev_sibling()
            .filter(|it| matches!(it.kind(), "." | "::"));
        return mark?.prev_sibling();
    }
    let (_, field, owner) = MEMBERS.iter().find(|(kind, ..)| *kind == parent.kind())?;
    // Rust calls the owner of a field its `value`.
    let owner = parent
        .child_by_field_name(owner)
        .or(parent.child_by_field_name("value"));
    owner.filter(|_| fills(parent, field, name))
}

/// Returns the `f` of `a.b.f`, `a::f<T>` and `*f(int)`; empty if the node ends in no plain name.
pub fn last_name<'a>(parsed: &Parsed<'a>, mut node: Node) -> &'a str {
    while let Some(inner) = inner_part(node) {
        node = inner;
    }
    if node.child_count() > 0 {
        ""
    } else {
        parsed.text(node)
    }
}

fn inner_part(node: Node) -> Option<Node> {
    match node.kind() {
        "method_invocation" => None,
        "reference_declarator" | "generic_type" => node.named_child(0),
        _ => {
            let mut fields = ["declarator", "attribute", "field", "name"].into_iter();
            fields.find_map(|field| node.child_by_field_name(field))
        }
    }
}

pub fn usage_of(parsed: &Parsed, name: Node) -> Usage {
    let whole = whole_name(name);
    let Some(parent) = whole.parent() else {
        return Usage::Read;
    };
    let arguments = parent.child_by_field_name("arguments");
    let count = arguments.map(|list| children(list).len());
    match parent.kind() {
        _ if stands_as_a_type(parsed, whole) || is_a_limit(parsed, name) => Usage::Opened,
        "call" | "call_expression" if fills(parent, "function", whole) => Usage::Called(count),
        "method_invocation" if fills(parent, "name", whole) => Usage::Called(count),
        "object_creation_expression" | "new_expression" => Usage::Called(count),
        "method_reference" if owner_of(name).is_some() => Usage::Called(None),
        "token_tree" if is_called_in_a_macro(parsed, name) => Usage::Called(None),
        "attribute" | "subscript" if parent.named_child(0) == Some(whole) => {
            if is_changed(parsed, parent) {
                Usage::Changed
            } else {
                Usage::Opened
            }
        }
        _ => Usage::Read,
    }
}

/// Whether the name is as the `str` of `n: str`, `type(n) == str` or `isinstance(n, (str, int))`.
fn stands_as_a_type(parsed: &Parsed, name: Node) -> bool {
    let mut outer = std::iter::successors(name.parent(), Node::parent);
    let Some(holder) = outer.find(|it| !is_among(GROUPS_OF_TYPES, it.kind())) else {
        return false;
    };
    match (holder.kind(), holder.parent()) {
        ("type" | "comparison_operator", _) => true,
        ("argument_list", Some(call)) => parsed.field(call, "function") == "isinstance",
        _ => false,
    }
}

/// `numeric_limits<int>::max()` is a constant, though it is written as a call.
fn is_a_limit(parsed: &Parsed, name: Node) -> bool {
    owner_of(name).is_some_and(|owner| last_name(parsed, owner) == "numeric_limits")
}

/// Returns the type that each argument is cast to, if the name is called.
pub fn casts_of(parsed: &Parsed, name: Node) -> Vec<String> {
    let call = whole_name(name).parent();
    let arguments = call.and_then(|it| it.child_by_field_name("arguments"));
    types_in(parsed, arguments.map(children).unwrap_or_default())
}

pub fn types_in(parsed: &Parsed, nodes: Vec<Node>) -> Vec<String> {
    let types = nodes.into_iter().map(|it| parsed.field(it, "type"));
    types.map(String::from).collect()
}

fn is_called_in_a_macro(parsed: &Parsed, name: Node) -> bool {
    let Some(next) = name.next_sibling() else {
        return false;
    };
    let has_type_arguments =
        next.kind() == "::" && next.next_sibling().is_some_and(|it| it.kind() == "<");
    parsed.text(next).starts_with('(') || has_type_arguments
}

/// Whether this item or attribute is assigned, or is a method that changes its owner.
fn is_changed(parsed: &Parsed, part: Node) -> bool {
    let is_assigned = part
        .parent()
        .is_some_and(|it| it.kind().ends_with("assignment") && fills(it, "left", part));
    is_assigned || is_among(CHANGERS, parsed.field(part, "attribute"))
}
