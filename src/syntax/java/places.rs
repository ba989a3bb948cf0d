//! Java: where an import, and a member of a class, can be added to a file, and where a type is.

use super::outline::{has_modifier, is_main, is_type, members};
use crate::model::Grammar;
use crate::syntax::tree::{Parsed, children, is_comment};
use std::{collections::BTreeSet, ops::Range};
use tree_sitter::Node;

pub struct Places {
    /// The class that the member goes into, named as in `Outer$Inner`.
    pub class: String,
    /// The byte at which an import can go.
    pub imports: usize,
    /// The byte at which a member can go: the class's closing brace, or the end of a compact file.
    pub members: usize,
    pub is_compact: bool,
    /// Whether the class is started by a `main` that is not static.
    pub has_instance_main: bool,
}

impl Places {
    /// Finds the places for code that uses these names: in the main class, unless only another has
    /// a static member of them. Where the grammar cannot find the class, the file's last brace is
    /// taken for its end.
    pub fn find(text: &str, main_class: &str, names: &BTreeSet<&str>) -> Places {
        let mut places = Places {
            class: main_class.into(),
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
            return places;
        }
        let mut class = find_class(&parsed, items.clone(), main_class);
        if !class.is_some_and(|it| offers(&parsed, it, names))
            && let Some(other) = items.into_iter().find(|&it| offers(&parsed, it, names))
        {
            places.class = parsed.field(other, "name").into();
            class = Some(other);
        }
        if let Some(class) = class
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

/// Returns where the members start, if the file has methods that stand in no class, and no `main`.
pub fn start_of_bare_members(text: &str) -> Option<usize> {
    let parsed = Parsed::new(Grammar::Java, text)?;
    let mut items = children(parsed.root());
    items.retain(|&item| item.kind() != "import_declaration" && !is_comment(item));
    let has_a_method = items.iter().any(|it| it.kind() == "method_declaration");
    let has_a_main = items.iter().any(|&it| is_main(&parsed, it));
    (has_a_method && !has_a_main).then(|| items[0].start_byte())
}

/// Finds the bytes that declare a top-level type.
pub fn span_of_type(text: &str, name: &str) -> Option<Range<usize>> {
    let parsed = Parsed::new(Grammar::Java, text)?;
    let declaration = find_class(&parsed, children(parsed.root()), name)?;
    Some(declaration.byte_range())
}

/// Whether a class has a static method, or a nested type, of one of these names.
fn offers(parsed: &Parsed, class: Node, names: &BTreeSet<&str>) -> bool {
    members(class).into_iter().any(|member| {
        let needs_no_object = is_type(member) || has_modifier(parsed, member, "static");
        needs_no_object && names.contains(parsed.field(member, "name"))
    })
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
        let places = Places::find(text, "A$B", &["f"].into());
        assert_eq!(&text[..places.imports], "package p;");
        assert_eq!(&text[places.members..], "} } class C {}");
    }

    #[test]
    fn code_goes_where_the_static_method_that_it_calls_is() {
        let text = "class A { int f() {} static int g() {} } class B { static int f() {} }";
        assert_eq!(Places::find(text, "A", &["f"].into()).class, "B");
        assert_eq!(Places::find(text, "A", &["f", "g"].into()).class, "A");
    }
}
