//! Java: the package, imports and top-level types of a file, and the class that holds `main`.

use super::{
    outline::{Entry, Outline, Symbol},
    tree::{Parsed, children, fields},
};
use tree_sitter::Node;

const TYPES: [&str; 5] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];
/// No real name of a class is longer, and a long chain of fields would be copied at every link.
const LONGEST_NAME: usize = 200;

/// A `main` method. Of several, the greatest is the one to start.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Main {
    is_static: bool,
    is_in_public_class: bool,
    earliness: std::cmp::Reverse<usize>,
    class: String,
}

pub fn outline(parsed: &Parsed) -> Outline {
    let mut outline = Outline::default();
    let items = children(parsed.root());
    for &item in &items {
        match item.kind() {
            "package_declaration" => outline.package = dotted_name(parsed, item),
            "import_declaration" => {
                let wildcard = if parsed.has_child(item, "*") {
                    ".*"
                } else {
                    ""
                };
                outline.imports.push(dotted_name(parsed, item) + wildcard);
            }
            _ => {}
        }
    }
    for node in parsed.nodes() {
        let is_dotted = matches!(node.kind(), "scoped_type_identifier" | "field_access");
        if is_dotted && node.byte_range().len() <= LONGEST_NAME {
            outline.names.insert(parsed.text(node).into());
        }
    }
    // In a compact file, the types beside `main` are members of a class that no one can name.
    if items.iter().any(|&item| is_main(parsed, item)) {
        outline.entry = Entry::Present;
        outline.is_compact = true;
    } else {
        add_types(&mut outline, parsed, &items);
    }
    outline
}

fn add_types(outline: &mut Outline, parsed: &Parsed, items: &[Node]) {
    let mut mains = Vec::new();
    for &item in items.iter().filter(|item| TYPES.contains(&item.kind())) {
        let name = parsed.field(item, "name");
        let dot = if outline.package.is_empty() { "" } else { "." };
        outline
            .defines
            .push(Symbol::named(format!("{}{dot}{name}", outline.package)));
        if has_modifier(parsed, item, "public") {
            outline.public_class.get_or_insert(name.into());
        }
        outline.main_class.get_or_insert(name.into());
        mains.extend(mains_in(parsed, item));
    }
    if let Some(main) = mains.into_iter().max() {
        outline.entry = Entry::Present;
        outline.main_class = Some(main.class);
    } else if outline.public_class.is_some() {
        // It may inherit its `main`.
        outline.main_class.clone_from(&outline.public_class);
    }
}

fn mains_in(parsed: &Parsed, top: Node) -> Vec<Main> {
    let mut mains = Vec::new();
    let mut pending = vec![(top, parsed.field(top, "name").to_string())];
    while let Some((node, class)) = pending.pop() {
        for member in members(node) {
            let is_static = has_modifier(parsed, member, "static");
            // The instance `main` of an abstract class starts only its subclasses.
            if is_main(parsed, member) && (is_static || !has_modifier(parsed, node, "abstract")) {
                mains.push(Main {
                    is_static,
                    is_in_public_class: node == top && has_modifier(parsed, top, "public"),
                    earliness: std::cmp::Reverse(node.start_byte()),
                    class: class.clone(),
                });
            } else if TYPES.contains(&member.kind()) && class.len() <= LONGEST_NAME {
                pending.push((member, format!("{class}${}", parsed.field(member, "name"))));
            }
        }
    }
    mains
}

fn members(class: Node<'_>) -> Vec<Node<'_>> {
    let mut members: Vec<Node> = fields(class, "body")
        .into_iter()
        .flat_map(children)
        .collect();
    if let Some(after_constants) = members.pop_if(|last| last.kind() == "enum_body_declarations") {
        members.extend(children(after_constants));
    }
    members
}

fn is_main(parsed: &Parsed, node: Node) -> bool {
    let parameters = parsed.field(node, "parameters");
    node.kind() == "method_declaration"
        && parsed.field(node, "name") == "main"
        && (parameters.contains("String") || !parameters.contains(char::is_alphabetic))
}

fn has_modifier(parsed: &Parsed, node: Node, word: &str) -> bool {
    node.child(0)
        .is_some_and(|first| first.kind() == "modifiers" && parsed.has_child(first, word))
}

fn dotted_name(parsed: &Parsed, declaration: Node) -> String {
    let name = children(declaration)
        .into_iter()
        .find(|node| node.kind().ends_with("identifier"));
    name.map_or("", |name| parsed.text(name))
        .split_whitespace()
        .collect()
}
