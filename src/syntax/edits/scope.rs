//! One function of a program, or its top level, as the place where edits are proposed.

use super::edit::{Edit, EditKind};
use crate::model::Grammar;
use crate::syntax::{
    probes::declared_variables,
    tree::{Parsed, children, descendants},
};
use itertools::Itertools;
use std::ops::Range;
use tree_sitter::Node;

const FUNCTIONS: [&str; 3] = ["function_definition", "method_declaration", "function_item"];

pub struct Scope<'a> {
    pub parsed: &'a Parsed<'a>,
    /// The function, or the root of the tree.
    pub node: Node<'a>,
    /// Empty for the top level.
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
    /// The parameters, and then the other variables in the order in which they first appear.
    pub variables: Vec<&'a str>,
    /// The scope's own nodes, without those of the functions inside it.
    pub nodes: Vec<Node<'a>>,
    pub edits: Vec<Edit>,
}

/// Lists the top level and then each function.
pub fn scopes<'a>(parsed: &'a Parsed<'a>, grammar: Grammar) -> Vec<Scope<'a>> {
    let functions = parsed.nodes().filter(|node| is_function(*node));
    let nodes = [parsed.root()].into_iter().chain(functions);
    nodes.map(|node| Scope::of(parsed, node, grammar)).collect()
}

pub fn is_function(node: Node) -> bool {
    FUNCTIONS.contains(&node.kind())
}

impl<'a> Scope<'a> {
    fn of(parsed: &'a Parsed<'a>, node: Node<'a>, grammar: Grammar) -> Self {
        let nodes = own_nodes(node);
        let head = heading_of(node);
        let in_head = head.and_then(|head| head.child_by_field_name("parameters"));
        let parameters = names_under(parsed, in_head);
        let declared = match grammar {
            Grammar::Python => assigned_in_python(parsed, &nodes),
            _ => Vec::from_iter(declared_variables(parsed, node)),
        };
        let names = nodes.iter().filter(|it| it.kind() == "identifier");
        let locals = names
            .map(|it| parsed.text(*it))
            .filter(|it| declared.contains(it));
        Scope {
            parsed,
            node,
            name: head.map_or("", |head| name_in(parsed, head)),
            variables: parameters.iter().copied().chain(locals).unique().collect(),
            parameters,
            nodes,
            edits: Vec::new(),
        }
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.parsed.text(node)
    }

    pub fn replace(&mut self, node: Node, text: impl Into<String>, kind: EditKind) {
        self.splice(node.byte_range(), text, kind);
    }

    pub fn splice(&mut self, place: Range<usize>, text: impl Into<String>, kind: EditKind) {
        let text = text.into();
        self.edits.push(Edit { place, text, kind });
    }

    /// Whether the node is a name that stands for a value: no member, keyword or definition.
    pub fn is_a_use(&self, node: Node) -> bool {
        let Some(parent) = node.parent().filter(|_| node.kind() == "identifier") else {
            return false;
        };
        let is_declared = parent.kind().contains("parameter") || parent.kind().contains("declarat");
        let is_a_value = parent.child_by_field_name("value") == Some(node);
        !is_member_or_title(node) && (!is_declared || is_a_value)
    }
}

/// Whether a name is a member's, a keyword argument's, or that of what is being defined.
pub fn is_member_or_title(name: Node) -> bool {
    let parent = name.parent().unwrap_or(name);
    let is_a_variable = matches!(parent.kind(), "variable_declarator" | "formal_parameter");
    let mut fields = ["attribute", "field", "name"].into_iter();
    !is_a_variable && fields.any(|field| parent.child_by_field_name(field) == Some(name))
}

fn own_nodes(scope: Node) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut end_of_inner = 0;
    for node in descendants(scope) {
        if node != scope && is_function(node) {
            end_of_inner = end_of_inner.max(node.end_byte());
        } else if node.start_byte() >= end_of_inner {
            nodes.push(node);
        }
    }
    nodes
}

/// Finds the node that has a function's name and parameters. In C it is inside the declarator.
fn heading_of(scope: Node) -> Option<Node> {
    let mut inwards = std::iter::successors(Some(scope), |it| it.child_by_field_name("declarator"));
    inwards.find(|it| it.child_by_field_name("parameters").is_some())
}

fn name_in<'a>(parsed: &Parsed<'a>, heading: Node) -> &'a str {
    match parsed.field(heading, "name") {
        "" => parsed.field(heading, "declarator"),
        name => name,
    }
}

fn names_under<'a>(parsed: &Parsed<'a>, parameters: Option<Node>) -> Vec<&'a str> {
    let each = parameters.map(children).unwrap_or_default().into_iter();
    let names = each.filter_map(|it| descendants(it).find(|it| it.kind() == "identifier"));
    names.map(|name| parsed.text(name)).collect()
}

fn assigned_in_python<'a>(parsed: &Parsed<'a>, nodes: &[Node]) -> Vec<&'a str> {
    let binding = nodes
        .iter()
        .filter(|it| matches!(it.kind(), "assignment" | "for_statement" | "for_in_clause"));
    let targets = binding.filter_map(|it| it.child_by_field_name("left"));
    let plain = targets.filter(|it| !matches!(it.kind(), "subscript" | "attribute"));
    let names = plain
        .flat_map(descendants)
        .filter(|it| it.kind() == "identifier");
    names.map(|name| parsed.text(name)).collect()
}
