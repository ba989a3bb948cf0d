//! The part of an outline that the grammars have in common: names, calls, strings and functions.
//!
//! One walk over the tree finds them all. It files each name under the function that uses it, so
//! that it can then tell which names a run of the file may reach.

use super::{
    outline::Outline,
    tree::{Parsed, is_string},
};
use crate::model::text::words;
use std::collections::{BTreeMap, BTreeSet};
use tree_sitter::Node;

/// The function name under which code outside any function is filed.
const TOP_LEVEL: &str = "";

const FUNCTION_KINDS: [&str; 4] = [
    "function_definition",
    "function_item",
    "method_declaration",
    "constructor_declaration",
];
/// The fields that lead from a longer expression in towards its last name.
const INNER_FIELDS: [&str; 5] = ["declarator", "attribute", "field", "name", "function"];
/// The kind of node that holds a C macro's body, which the grammar leaves unparsed.
const MACRO_BODY: &str = "preproc_arg";

/// Fills in the outline's `functions`, `calls`, `strings`, `names` and `reached`.
pub fn add(outline: &mut Outline, parsed: &Parsed) {
    let mut uses = NameUses::default();
    for node in parsed.nodes() {
        uses.leave_functions_before(node);
        if let Some(name) = function_name(parsed, node) {
            outline.functions.insert(name.into());
            uses.enter_function(name, node);
        }
        if let Some(name) = callee(parsed, node) {
            outline.calls.insert(name.into());
        }
        for string in strings(parsed, node) {
            outline.strings.insert(string.into());
        }
        uses.record(parsed, node);
    }
    outline.names.extend(uses.all_names());
    outline.reached = uses.reached();
}

/// Which function uses which names, learnt from the nodes in the order of the text.
#[derive(Default)]
struct NameUses<'a> {
    by_function: BTreeMap<&'a str, BTreeSet<&'a str>>,
    /// The functions that the walk is inside, the innermost last.
    open: Vec<OpenFunction<'a>>,
    /// The byte at which the latest function name in a prototype or a definition's head ends. Nodes
    /// that end by then are not uses.
    introduction_end: usize,
}

struct OpenFunction<'a> {
    name: &'a str,
    /// The byte at which the function's text ends.
    end: usize,
}

impl<'a> NameUses<'a> {
    fn leave_functions_before(&mut self, node: Node) {
        while let Some(innermost) = self.open.last()
            && innermost.end <= node.start_byte()
        {
            self.open.pop();
        }
    }

    fn enter_function(&mut self, name: &'a str, definition: Node) {
        // Python calls its special methods without naming them, so they may always run.
        let is_special = name.starts_with("__");
        self.open.push(OpenFunction {
            name: if is_special { TOP_LEVEL } else { name },
            end: definition.end_byte(),
        });
    }

    /// Files the names in a node under the innermost open function.
    fn record(&mut self, parsed: &Parsed<'a>, node: Node) {
        if let Some(name) = name_introduced(node) {
            self.introduction_end = name.end_byte();
        }
        if node.end_byte() <= self.introduction_end {
            return;
        }
        let function = self.open.last().map_or(TOP_LEVEL, |open| open.name);
        let used = self.by_function.entry(function).or_default();
        used.extend(names(parsed, node));
    }

    fn all_names(&self) -> impl Iterator<Item = String> {
        let names = self.by_function.values().flatten();
        names.map(|name| name.to_string())
    }

    /// Follows names from the top level and from `main` into the functions that they stand for.
    fn reached(mut self) -> BTreeSet<String> {
        let mut reached = BTreeSet::new();
        let mut pending = vec![TOP_LEVEL, "main"];
        while let Some(function) = pending.pop() {
            // Removing the function has it visited only once, even if it is recursive.
            for name in self.by_function.remove(function).unwrap_or_default() {
                reached.insert(name.to_string());
                pending.push(name);
            }
        }
        reached
    }
}

/// Returns the function's name if the node is a prototype or a definition. The name there is no use
/// of that function.
fn name_introduced(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "function_declarator" => node.child_by_field_name("declarator"),
        "function_definition" | "function_item" | "method_declaration" => {
            node.child_by_field_name("name")
        }
        _ => None,
    }
}

/// Lists the names in this node alone, not in its children: an identifier, or a macro's words.
fn names<'a>(parsed: &Parsed<'a>, node: Node) -> Vec<&'a str> {
    match node.kind() {
        "identifier" | "type_identifier" | "field_identifier" | "namespace_identifier" => {
            vec![parsed.text(node)]
        }
        MACRO_BODY => words(parsed.text(node)).collect(),
        _ => Vec::new(),
    }
}

/// Returns the text between the quotes of a string, or of each string in a macro's body.
fn strings<'a>(parsed: &Parsed<'a>, node: Node) -> Vec<&'a str> {
    let text = parsed.text(node);
    if is_string(node) {
        let without_prefix = text.trim_start_matches(|c| c != '"' && c != '\'');
        return vec![without_prefix.trim_matches(['"', '\''])];
    }
    if node.kind() == MACRO_BODY {
        // Every second piece lies between two quotes.
        return text.split('"').skip(1).step_by(2).collect();
    }
    Vec::new()
}

/// Returns the name of the function that the node defines, if it defines one.
fn function_name<'a>(parsed: &Parsed<'a>, node: Node) -> Option<&'a str> {
    if !FUNCTION_KINDS.contains(&node.kind()) {
        return None;
    }
    let name = node.child_by_field_name("name");
    let head = name.or(node.child_by_field_name("declarator"))?;
    Some(last_name(parsed, head))
}

/// Returns the name of the function that the node calls, if it calls one by name.
fn callee<'a>(parsed: &Parsed<'a>, node: Node) -> Option<&'a str> {
    let field = match node.kind() {
        "call" | "call_expression" => "function",
        "method_invocation" => "name",
        "object_creation_expression" => "type",
        _ => return None,
    };
    match last_name(parsed, node.child_by_field_name(field)?) {
        "" => None,
        name => Some(name),
    }
}

/// Returns the `f` of `a.b.f`, `a::f<T>` and `*f(int)`; empty if the node ends in no plain name.
fn last_name<'a>(parsed: &Parsed<'a>, mut node: Node) -> &'a str {
    while let Some(inner) = inner_part(node) {
        node = inner;
    }
    if node.child_count() > 0 {
        return "";
    }
    parsed.text(node)
}

fn inner_part(node: Node<'_>) -> Option<Node<'_>> {
    INNER_FIELDS
        .iter()
        .find_map(|field| node.child_by_field_name(field))
}
