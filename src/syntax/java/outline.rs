//! Java: the package, imports and top-level types of a file, and the class that holds `main`.

use crate::syntax::{
    outline::{EntryPoint, Outline, Symbol},
    tree::{Parsed, children, fields},
};
use std::cmp::Reverse;
use tree_sitter::Node;

const TYPE_KINDS: [&str; 5] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];
/// The longest dotted or nested name that is followed. No real class has a longer one, and a long
/// chain of fields would be copied at every link.
const MAX_NAME_BYTES: usize = 200;

/// A `main` that could start the program. Of several, the greatest is taken. An earlier field
/// outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MainMethod {
    is_static: bool,
    is_in_public_class: bool,
    /// The byte at which its class starts: the first in the file wins.
    earliness: Reverse<usize>,
    /// The class's name as `java` takes it: `Outer$Inner` for a nested class.
    class: String,
}

pub fn outline(parsed: &Parsed) -> Outline {
    let mut outline = Outline {
        takes_snake_case: true,
        ..Outline::default()
    };
    let items = children(parsed.root());
    for &item in &items {
        match item.kind() {
            "package_declaration" => outline.package = dotted_name(parsed, item),
            "import_declaration" => outline.imports.push(imported(parsed, item)),
            _ => {}
        }
    }
    add_qualified_names(&mut outline, parsed);
    // In a compact file, the types beside `main` are members of a class that no one can name.
    if items.iter().any(|&item| is_main(parsed, item)) {
        outline.entry = EntryPoint::Present;
        outline.is_compact = true;
    } else {
        add_types(&mut outline, parsed, &items);
    }
    outline
}

/// Returns what an `import` names, such as `shop.Item` or `shop.*`.
fn imported(parsed: &Parsed, import: Node) -> String {
    let mut name = dotted_name(parsed, import);
    if parsed.has_child(import, "*") {
        name += ".*";
    }
    name
}

/// Adds dotted names to `outline.names`, since a file can use `shop.Item` with no import.
fn add_qualified_names(outline: &mut Outline, parsed: &Parsed) {
    for node in parsed.nodes() {
        let is_dotted = matches!(node.kind(), "scoped_type_identifier" | "field_access");
        if is_dotted && node.byte_range().len() <= MAX_NAME_BYTES {
            outline.names.insert(parsed.text(node).into());
        }
    }
}

/// Adds the top-level types, and settles which class is started.
fn add_types(outline: &mut Outline, parsed: &Parsed, items: &[Node]) {
    let mut mains = Vec::new();
    for &item in items.iter().filter(|&&item| is_type(item)) {
        let name = parsed.field(item, "name");
        let full_name = match outline.package.as_str() {
            "" => name.to_string(),
            package => format!("{package}.{name}"),
        };
        outline.defines.push(Symbol::named(full_name));
        if has_modifier(parsed, item, "public") {
            outline.public_class.get_or_insert(name.into());
        }
        outline.main_class.get_or_insert(name.into());
        mains.extend(mains_in(parsed, item));
    }
    if let Some(main) = mains.into_iter().max() {
        outline.entry = EntryPoint::Present;
        outline.main_class = Some(main.class);
    } else if outline.public_class.is_some() {
        // No class here has a `main`, but the public one may inherit it.
        outline.main_class.clone_from(&outline.public_class);
    }
}

/// Finds the `main` methods of a top-level type, and of the types nested in it.
fn mains_in(parsed: &Parsed, top_level_type: Node) -> Vec<MainMethod> {
    let mut mains = Vec::new();
    let mut pending = vec![(
        top_level_type,
        parsed.field(top_level_type, "name").to_string(),
    )];
    while let Some((class, class_name)) = pending.pop() {
        for member in members(class) {
            if can_start(parsed, class, member) {
                mains.push(MainMethod {
                    is_static: has_modifier(parsed, member, "static"),
                    is_in_public_class: class == top_level_type
                        && has_modifier(parsed, top_level_type, "public"),
                    earliness: Reverse(class.start_byte()),
                    class: class_name.clone(),
                });
            } else if is_type(member) && class_name.len() <= MAX_NAME_BYTES {
                let inner_name = parsed.field(member, "name");
                pending.push((member, format!("{class_name}${inner_name}")));
            }
        }
    }
    mains
}

/// Whether `member` is a `main` that can start `class`. The instance `main` of an abstract class
/// starts only its subclasses.
fn can_start(parsed: &Parsed, class: Node, member: Node) -> bool {
    is_main(parsed, member)
        && (has_modifier(parsed, member, "static") || !has_modifier(parsed, class, "abstract"))
}

pub(super) fn members(class: Node<'_>) -> Vec<Node<'_>> {
    let mut members = Vec::new();
    for body in fields(class, "body") {
        members.extend(children(body));
    }
    // An enum keeps its methods in one node, after its constants.
    if let Some(after_constants) = members.pop_if(|last| last.kind() == "enum_body_declarations") {
        members.extend(children(after_constants));
    }
    members
}

pub(super) fn is_type(node: Node) -> bool {
    TYPE_KINDS.contains(&node.kind())
}

/// Whether a node is a `main` method that takes the command line's arguments, or nothing.
pub(super) fn is_main(parsed: &Parsed, node: Node) -> bool {
    let parameters = parsed.field(node, "parameters");
    node.kind() == "method_declaration"
        && parsed.field(node, "name") == "main"
        && (parameters.contains("String") || !parameters.contains(char::is_alphabetic))
}

pub(super) fn has_modifier(parsed: &Parsed, node: Node, word: &str) -> bool {
    node.child(0)
        .is_some_and(|first| first.kind() == "modifiers" && parsed.has_child(first, word))
}

/// Returns the name in a `package` or `import`, without any spaces around its dots.
fn dotted_name(parsed: &Parsed, declaration: Node) -> String {
    for child in children(declaration) {
        if child.kind().ends_with("identifier") {
            return parsed.text(child).split_whitespace().collect();
        }
    }
    String::new()
}
