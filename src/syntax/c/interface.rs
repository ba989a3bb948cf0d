//! Reads what a C++ source defines, with all that it takes to call it from outside.

use super::{
    access::may_break_access,
    bounds::{MAX_CALLABLES, MAX_DEPTH, MAX_HEAD_BYTES, parse_within_bounds},
    callable::{
        callable, inherited_constructors, may_take_container, named_lambda, qualifiers,
        template_parameters,
    },
    class::{class_name, members, read_class},
    declarator::{constants_of, is_function, name_node},
    doubts::Doubts,
    entities::{Alias, Callable, CallableKind, Class, Enum, Global, Place},
    global::{aliases, global},
    items::items,
};
use crate::model::Grammar;
use crate::syntax::tree::{Parsed, children, fields};
use std::collections::BTreeSet;
use tree_sitter::Node;

#[derive(Debug, Default)]
pub struct Interface {
    pub classes: Vec<Class>,
    pub enums: Vec<Enum>,
    pub aliases: Vec<Alias>,
    pub globals: Vec<Global>,
    /// The free functions that are defined, and the members that are declared.
    pub callables: Vec<Callable>,
    /// The parameters of each `operator<<`, which say what it prints.
    pub printers: Vec<String>,
    pub doubts: Doubts,
}

impl Interface {
    pub fn read(text: &str) -> Interface {
        let Some(parsed) = parse_within_bounds(Grammar::Cpp, text) else {
            return Interface {
                doubts: Doubts::about_everything(text),
                ..Interface::default()
            };
        };
        let mut reader = Reader {
            parsed: &parsed,
            namespaces: BTreeSet::new(),
            prototypes: Vec::new(),
            found: Interface::default(),
        };
        reader.read_body(parsed.root(), &Place::default());
        let mut found = reader.found;
        found.take_defaults_from(&reader.prototypes);
        for function in found.callables.iter().chain(&reader.prototypes) {
            if function.name == "operator<<" {
                found.printers.push(function.parameters.join(", "));
            }
        }
        found.doubts = Doubts::about(&parsed, &found.names());
        found.doubts.may_break_access = may_break_access(&parsed);
        found
    }

    pub fn has_templates(&self) -> bool {
        let mut functions = self.callables.iter();
        functions.any(|function| !function.template_parameters.is_empty())
            || self.classes.iter().any(|it| it.inside.is_in_a_template())
    }

    /// A function that has a prototype gives its default arguments there.
    fn take_defaults_from(&mut self, prototypes: &[Callable]) {
        for prototype in prototypes {
            if prototype.required == prototype.parameters.len() {
                continue;
            }
            for function in &mut self.callables {
                if function.name == prototype.name
                    && function.place == prototype.place
                    && function.overload == prototype.overload
                {
                    function.required = function.required.min(prototype.required);
                }
            }
        }
    }

    fn names(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        names.extend(self.callables.iter().map(|it| it.name.as_str()));
        names.extend(self.globals.iter().map(|it| it.name.as_str()));
        for class in &self.classes {
            names.insert(class.inside.owner());
            names.extend(class.fields.iter().map(|it| it.name.as_str()));
        }
        names
    }
}

struct Reader<'a> {
    parsed: &'a Parsed<'a>,
    /// The names of the namespaces so far, which tell `geo::area` from `Square::area`.
    namespaces: BTreeSet<String>,
    prototypes: Vec<Callable>,
    found: Interface,
}

impl Reader<'_> {
    fn read_body(&mut self, body: Node, place: &Place) {
        if place.namespaces.len() + place.classes.len() < MAX_DEPTH {
            for item in items(body) {
                self.read_item(item, place, &[]);
            }
        }
    }

    /// `template` has the parameters of the template that the item is in.
    fn read_item(&mut self, item: Node, place: &Place, template: &[String]) {
        match item.kind() {
            "namespace_definition" => self.read_namespace(item, place),
            "template_declaration" if template.is_empty() => {
                let parameters = template_parameters(self.parsed, item);
                if let Some(&inner) = children(item).last()
                    && inner.kind() != "template_declaration"
                {
                    self.read_item(inner, place, &parameters);
                }
            }
            "friend_declaration" => self.read_friend(item, place, template),
            "using_declaration" if self.found.callables.len() < MAX_CALLABLES => {
                let known = &mut self.found.callables;
                let inherited = inherited_constructors(self.parsed, item, place, known);
                known.extend(inherited);
            }
            "type_definition" | "alias_declaration" if template.is_empty() => {
                self.found.aliases.extend(aliases(self.parsed, item, place));
                if let Some(specifier) = item.child_by_field_name("type") {
                    let alias = self.parsed.field(item, "declarator");
                    self.read_type(specifier, alias, place, &[]);
                }
            }
            "function_definition" | "declaration" | "field_declaration" => {
                if let Some(specifier) = item.child_by_field_name("type") {
                    self.read_type(specifier, "", place, template);
                }
                for declarator in fields(item, "declarator") {
                    if is_function(declarator) {
                        self.read_function(item, declarator, place, template);
                    } else if template.is_empty() {
                        self.read_variable(item, declarator, place);
                    }
                }
            }
            _ => self.read_type(item, "", place, template),
        }
    }

    fn read_namespace(&mut self, namespace: Node, place: &Place) {
        let mut inside = place.clone();
        for name in self.parsed.field(namespace, "name").split("::") {
            self.namespaces.insert(name.trim().into());
            inside.namespaces.push(name.trim().into());
        }
        if let Some(body) = namespace.child_by_field_name("body") {
            self.read_body(body, &inside);
        }
    }

    /// Reads the definition of a class or an enum, if this is one. `alias` names one with no tag.
    fn read_type(&mut self, specifier: Node, alias: &str, place: &Place, template: &[String]) {
        let Some(body) = specifier.child_by_field_name("body") else {
            return;
        };
        let name = match self.parsed.field(specifier, "name") {
            "" if !alias.contains(['*', '[']) => alias,
            tag => tag,
        };
        if specifier.kind() == "enum_specifier" {
            self.found.enums.push(Enum {
                place: place.clone(),
                name: name.into(),
                constants: constants_of(self.parsed, body),
            });
        } else if let Some(class) = class_name(self.parsed, specifier, name, template) {
            let mut inside = place.clone();
            inside.classes.push(class);
            let class = read_class(self.parsed, specifier, &inside);
            self.found.classes.push(class);
            self.read_members(specifier, &inside);
        }
    }

    fn read_members(&mut self, class: Node, inside: &Place) {
        if inside.namespaces.len() + inside.classes.len() >= MAX_DEPTH {
            return;
        }
        for (member, is_public) in members(self.parsed, class) {
            let first = self.found.callables.len();
            self.read_item(member, inside, &[]);
            // An inherited constructor is as public as it was, and a friend is no member.
            if !is_public && member.kind() != "using_declaration" {
                for function in &mut self.found.callables[first..] {
                    function.is_public &=
                        function.kind == CallableKind::Friend || function.place != *inside;
                }
            }
        }
    }

    fn read_function(&mut self, item: Node, declarator: Node, place: &Place, template: &[String]) {
        let qualifiers = qualifiers(self.parsed, declarator);
        // A member is read where its class declares it.
        let is_member = qualifiers.iter().any(|it| !self.namespaces.contains(it));
        let is_deleted = children(item)
            .iter()
            .any(|part| part.kind() == "delete_method_clause");
        let kinds = ["identifier", "field_identifier", "operator_name"];
        let has_plain_name = kinds.contains(&name_node(declarator).kind());
        let head_bytes = declarator.end_byte() - item.start_byte();
        let is_readable = has_plain_name && !declarator.has_error() && head_bytes < MAX_HEAD_BYTES;
        if is_member || is_deleted || !is_readable {
            return;
        }
        let mut place = place.clone();
        place.namespaces.extend(qualifiers);
        let mut function = callable(self.parsed, item, declarator, &place);
        function.template_parameters = template.to_vec();
        function.may_take_container = may_take_container(&function, self.parsed.text(item));
        if item.kind() == "function_definition" || !place.classes.is_empty() {
            self.found.callables.push(function);
        } else {
            self.prototypes.push(function);
        }
    }

    fn read_friend(&mut self, friend: Node, place: &Place, template: &[String]) {
        for item in children(friend) {
            if item.kind() == "function_definition"
                && let Some(declarator) = item.child_by_field_name("declarator")
            {
                let mut function = callable(self.parsed, item, declarator, place);
                function.kind = CallableKind::Friend;
                function.template_parameters = template.to_vec();
                self.found.callables.push(function);
            }
        }
    }

    fn read_variable(&mut self, item: Node, declarator: Node, place: &Place) {
        if let Some(lambda) = named_lambda(self.parsed, declarator, place) {
            self.found.callables.push(lambda);
        } else if let Some(global) = global(self.parsed, item, declarator, place) {
            self.found.globals.push(global);
        }
    }
}
