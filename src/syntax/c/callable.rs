//! Reads the head of a C++ function, method or template.

use super::{
    declarator::{layers, name_node, parameters_of, signature},
    entities::{Callable, CallableKind, Place},
    items::{one_line, one_line_until},
};
use crate::model::text::{has_word, words};
use crate::syntax::tree::{Parsed, children};
use tree_sitter::Node;

/// Reads one declarator of a declaration or a definition, as a function's.
pub fn callable(parsed: &Parsed, item: Node, declarator: Node, place: &Place) -> Callable {
    let name = parsed.text(name_node(declarator)).replace(' ', "");
    let kind = if place.classes.is_empty() || parsed.has_child(item, "static") {
        CallableKind::Function
    } else if name == place.owner() {
        CallableKind::Constructor
    } else {
        CallableKind::Method
    };
    let mut callable = Callable {
        place: place.clone(),
        kind,
        name,
        is_public: true,
        signature: one_line_until(parsed, item, declarator.end_byte()),
        parameters: Vec::new(),
        required: 0,
        template_parameters: Vec::new(),
        may_take_container: false,
        overload: signature(parsed, declarator),
    };
    for parameter in parameters_of(parsed, declarator) {
        let mut cursor = parameter.walk();
        let mut parts = parameter.children(&mut cursor);
        if let Some(equals) = parts.find(|part| part.kind() == "=") {
            let declaration = one_line_until(parsed, parameter, equals.start_byte());
            callable.parameters.push(declaration);
        } else {
            callable.parameters.push(one_line(parsed, parameter));
            callable.required = callable.parameters.len();
        }
    }
    callable
}

/// Whether a template's `definition` looks into a parameter such as `const C &items`.
pub fn may_take_container(function: &Callable, definition: &str) -> bool {
    let packed: String = definition.split_whitespace().collect();
    for parameter in &function.parameters {
        let mut types = function.template_parameters.iter();
        if parameter.contains(['<', '[', '*']) || !types.any(|it| has_word(parameter, it)) {
            continue;
        }
        let name = words(parameter).last().unwrap_or_default();
        for usage in ["{}.", "{}[", ":{})", "begin({})"] {
            if packed.contains(&usage.replace("{}", name)) {
                return true;
            }
        }
    }
    false
}

/// Reads `auto twice = [](int n) { ... }` as a function. `None` for any other variable.
pub fn named_lambda(parsed: &Parsed, declarator: Node, place: &Place) -> Option<Callable> {
    let value = declarator.child_by_field_name("value")?;
    if value.kind() != "lambda_expression" {
        return None;
    }
    let head = value.child_by_field_name("declarator")?;
    let mut lambda = callable(parsed, declarator, head, place);
    lambda.name = parsed.text(name_node(declarator)).into();
    Some(lambda)
}

/// Lists the constructors that a class gets by `using Base::Base;`, of those `known` so far.
pub fn inherited_constructors(
    parsed: &Parsed,
    using: Node,
    place: &Place,
    known: &[Callable],
) -> Vec<Callable> {
    let text = parsed.text(using).trim_end_matches([';', ' ']);
    let base = text.rsplit("::").next().unwrap_or_default();
    let mut inherited = Vec::new();
    for function in known {
        let is_of_the_base = function.kind == CallableKind::Constructor && function.name == base;
        let makes_a_copy = function.overload == base;
        if is_of_the_base && !makes_a_copy && !place.classes.is_empty() {
            inherited.push(Callable {
                place: place.clone(),
                name: place.owner().into(),
                ..function.clone()
            });
        }
    }
    inherited
}

/// Lists the parameters of a `template <...>` that have no default.
pub fn template_parameters(parsed: &Parsed, template: Node) -> Vec<String> {
    let Some(list) = template.child_by_field_name("parameters") else {
        return Vec::new();
    };
    let mut names = Vec::new();
    for parameter in children(list) {
        if !parameter.kind().starts_with("optional_")
            && let Some(&name) = children(parameter).last()
        {
            names.push(parsed.text(name).into());
        }
    }
    names
}

/// Lists the classes and namespaces before a declarator's name: `geo` of `geo::area(int)`.
pub fn qualifiers(parsed: &Parsed, declarator: Node) -> Vec<String> {
    let layers = layers(declarator);
    layers
        .filter_map(|layer| layer.child_by_field_name("scope"))
        .map(|scope| one_line(parsed, scope))
        .collect()
}
