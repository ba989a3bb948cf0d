//! Java: where an import, and a member of a class, can be added to a file.

use super::{
    java::{has_modifier, is_main, is_type, members},
    tree::{Parsed, children},
};
use crate::model::Grammar;
use tree_sitter::Node;

pub struct Places {
    /// The byte at which an import can go.
    pub imports: usize,
    /// The byte at which a member can go: the class's closing brace, or the end of a compact file.
    pub members: usize,
    pub is_compact: bool,
    /// Whether the class is started by a `main` that is not static.
    pub has_instance_main: bool,
}

impl Places {
    /// Finds the places for a class, named as in `Outer$Inner`. Where the grammar cannot find the
    /// class, the file's last brace is taken for its end.
    pub fn find(text: &str, class: &str) -> Places {
        let mut places = Places {
            imports: 0,
            members: text.rfind('}').unwrap_or(text.len()),
            is_compact: false,
            has_instance_main: false,
        };
        let Some(parsed) = Parsed::new(Grammar::Java, text) else {
            return places;
        };
        let items = children(parsed.root());
        if let Some(package) = items.iter().find(|it| it.kind() == "package_declaration") {
            places.imports = package.end_byte();
        }
        if items.iter().any(|&item| is_main(&parsed, item)) {
            places.is_compact = true;
            places.members = text.len();
        } else if let Some(class) = find_class(&parsed, items, class)
            && parsed.text(class).ends_with('}')
        {
            places.members = class.end_byte() - 1;
            places.has_instance_main = members(class)
                .into_iter()
                .any(|it| is_main(&parsed, it) && !has_modifier(&parsed, it, "static"));
        }
        places
    }
}

fn find_class<'t>(parsed: &Parsed, mut items: Vec<Node<'t>>, class: &str) -> Option<Node<'t>> {
    let mut found = None;
    for name in class.split('$') {
        let inner = items
            .into_iter()
            .find(|&item| is_type(item) && parsed.field(item, "name") == name)?;
        items = members(inner);
        found = Some(inner);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::Places;

    #[test]
    fn a_member_goes_into_the_named_class_and_not_the_last() {
        let text = "package p; class A { class B { /* } */ } } class C {}";
        let places = Places::find(text, "A$B");
        assert_eq!(&text[..places.imports], "package p;");
        assert_eq!(&text[places.members..], "} } class C {}");
    }
}
