//! Whether a C++ source may use a member that its class hides.
//!
//! Calls are built with access control off, so that they can read private fields. That must not let
//! a program through that the compiler would refuse. This goes by names alone, so it may say yes of
//! a right program, which then only costs a second build.

use super::{
    callable::qualifiers,
    declarator::name_node,
    items::{items, one_line},
};
use crate::model::text::words;
use crate::syntax::tree::{Parsed, children, fields};
use std::collections::BTreeSet;
use tree_sitter::Node;

/// Past this many classes, asking the compiler is quicker than looking.
const MAX_CLASSES: usize = 50;

pub fn may_break_access(parsed: &Parsed) -> bool {
    let classes: Vec<Node> = parsed.nodes().filter(|&node| is_class(node)).collect();
    classes.len() > MAX_CLASSES || classes.iter().any(|&class| is_exposed(parsed, class))
}

fn is_class(node: Node) -> bool {
    matches!(node.kind(), "class_specifier" | "struct_specifier")
        && node.child_by_field_name("body").is_some()
}

fn is_exposed(parsed: &Parsed, class: Node) -> bool {
    let secrets = Secrets::of(parsed, class);
    if secrets.has_unnamed || has_hidden_base(parsed, class) {
        return true;
    }
    let mut pending = vec![parsed.root()];
    while let Some(node) = pending.pop() {
        if node.child_count() == 0 && secrets.names.contains(parsed.text(node)) {
            return true;
        }
        if node != class && !secrets.are_known_to(parsed, node) {
            pending.extend(children(node));
        }
    }
    false
}

fn has_hidden_base(parsed: &Parsed, class: Node) -> bool {
    let parts = children(class);
    let Some(&clause) = parts.iter().find(|it| it.kind() == "base_class_clause") else {
        return false;
    };
    let bases = one_line(parsed, clause);
    !bases.split(',').all(|base| base.contains("public "))
}

/// What one class hides, and from whom it does not.
struct Secrets<'a> {
    class: &'a str,
    names: BTreeSet<&'a str>,
    /// Whether it hides something that is used without its name, such as an operator.
    has_unnamed: bool,
    /// The words of its `friend` declarations.
    friends: BTreeSet<&'a str>,
}

impl<'a> Secrets<'a> {
    fn of(parsed: &Parsed<'a>, class: Node) -> Secrets<'a> {
        let mut secrets = Secrets {
            class: parsed.field(class, "name"),
            names: BTreeSet::new(),
            has_unnamed: false,
            friends: BTreeSet::new(),
        };
        let mut is_public = class.kind() == "struct_specifier";
        for member in fields(class, "body").into_iter().flat_map(items) {
            match member.kind() {
                "access_specifier" => is_public = parsed.text(member).starts_with("public"),
                "friend_declaration" => secrets.add_friend(parsed, member),
                _ if !is_public => secrets.add_member(parsed, member),
                _ => {}
            }
        }
        secrets
    }

    fn add_friend(&mut self, parsed: &Parsed<'a>, friend: Node) {
        for declaration in children(friend) {
            for declarator in fields(declaration, "declarator") {
                self.friends.insert(parsed.text(name_node(declarator)));
            }
        }
    }

    fn add_member(&mut self, parsed: &Parsed<'a>, member: Node) {
        let declarators = fields(member, "declarator");
        // A type, an alias or a template: any word of it may be a name that it declares.
        if declarators.is_empty() {
            self.names.extend(words(parsed.text(member)));
        }
        for declarator in declarators {
            let name = name_node(declarator);
            self.has_unnamed |= !name.kind().ends_with("identifier");
            self.names.insert(parsed.text(name));
        }
    }

    /// Whether this is the definition of one of the class's members or friends.
    fn are_known_to(&self, parsed: &Parsed, node: Node) -> bool {
        let is_definition = matches!(node.kind(), "function_definition" | "declaration");
        let Some(declarator) = node.child_by_field_name("declarator") else {
            return false;
        };
        let is_member = qualifiers(parsed, declarator)
            .iter()
            .any(|it| it == self.class);
        is_definition && (is_member || self.friends.contains(parsed.text(name_node(declarator))))
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::c::Interface;

    const CLASS: &str = "class A { int n; public: int get(); friend int peek(A); };
        int A::get() { return n; } int peek(A a) { return a.n; }";

    fn may_break_access(rest: &str) -> bool {
        let text = format!("{CLASS} {rest}");
        Interface::read(&text).doubts.may_break_access
    }

    #[test]
    fn members_and_friends_may_name_what_is_private() {
        assert!(!may_break_access("int main() { return A().get(); }"));
    }

    #[test]
    fn any_other_use_is_left_to_the_compiler() {
        assert!(may_break_access("int main() { return A().n; }"));
        assert!(may_break_access("class B : A {};"));
        assert!(may_break_access("class B { B() {} }; B b;"));
    }
}
