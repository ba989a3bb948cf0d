//! Goes through a file's tree, and notes each construct and name under the function that has it.

use super::{
    inventory::{Function, FunctionKind, Inventory, Mention, Place, Receiver, TOP_LEVEL, Usage},
    keywords::{construct_of, construct_of_word, has_modifier},
    names::{
        casts_of, declaration_of, fills, is_a_label, last_name, receiver_of, types_in, usage_of,
        whole_name,
    },
    variables::{can_change, is_built_from_arguments, type_given_by},
};
use crate::model::text::is_among;
use crate::model::{Grammar, stem, text::words};
use crate::syntax::tree::{Parsed, children, descendants};
use std::collections::HashMap;
use tree_sitter::Node;

const FUNCTIONS: &str =
    "function_definition function_item method_declaration constructor_declaration";
const CLASSES: &str = "class_definition class_declaration record_declaration enum_declaration \
    interface_declaration class_specifier struct_specifier impl_item";
const MODULES: &str = "namespace_definition mod_item";
const IMPORTS: &str =
    "import_statement import_from_statement preproc_include import_declaration use_declaration";
const WORDS_OF_IMPORTS: &str = "import from include use static";

impl Inventory {
    /// Reads the files, which are given as a path and a text each.
    pub fn of<'a>(grammar: Grammar, files: impl Iterator<Item = (&'a str, String)>) -> Inventory {
        let mut inventory = Inventory {
            grammar,
            functions: vec![Function::default()],
            owners: Default::default(),
            aliases: Default::default(),
            imports: Vec::new(),
            globals: Default::default(),
            fields: Default::default(),
            types: Default::default(),
        };
        for (path, text) in files {
            inventory.owners.insert(stem(path).into());
            let Some(parsed) = Parsed::new(grammar, &text) else {
                inventory.functions[TOP_LEVEL].has_errors = true;
                continue;
            };
            let mut walk = Walk {
                inventory: &mut inventory,
                parsed: &parsed,
                path,
                open: Vec::new(),
                skipped_until: 0,
                replaced: replaced_functions(&parsed),
            };
            parsed.nodes().for_each(|node| walk.visit(node));
        }
        inventory
    }
}

struct Walk<'a> {
    inventory: &'a mut Inventory,
    parsed: &'a Parsed<'a>,
    path: &'a str,
    /// The functions and classes that the walk is inside, the innermost last.
    open: Vec<Open>,
    /// The end of the node whose inside is being passed over.
    skipped_until: usize,
    /// The ids of the functions that are defined again further down.
    replaced: Vec<usize>,
}

struct Open {
    end: usize,
    function: usize,
    /// The class whose own body this is, or an empty text.
    class: String,
}

impl Walk<'_> {
    fn visit(&mut self, node: Node) {
        if node.kind() == "function_definition" && self.replaced.contains(&node.id()) {
            self.skipped_until = node.end_byte();
        }
        if node.start_byte() < self.skipped_until {
            return;
        }
        while self.open.pop_if(|it| it.end <= node.start_byte()).is_some() {}
        self.enter(node);
        let place = Place {
            path: self.path.into(),
            line: node.start_position().row + 1,
        };
        if let Some(construct) = construct_of(self.parsed, node, self.inventory.grammar) {
            self.function().constructs.push((construct, place));
            return;
        }
        match node.kind() {
            "ERROR" => self.function().has_errors = true,
            "preproc_arg" => self.add_macro_body(node, &place),
            "identifier" | "field_identifier" => self.add_name(node, place),
            "type_identifier" if self.is_called(node) => self.add_name(node, place),
            kind if is_among(IMPORTS, kind) => self.add_import(node, place),
            _ => {}
        }
    }

    fn is_called(&self, name: Node) -> bool {
        matches!(usage_of(self.parsed, name), Usage::Called(_))
    }

    fn index(&self) -> usize {
        self.open.last().map_or(TOP_LEVEL, |open| open.function)
    }

    fn function(&mut self) -> &mut Function {
        let index = self.index();
        &mut self.inventory.functions[index]
    }

    fn class(&self) -> &str {
        self.open.last().map_or("", |open| &open.class)
    }

    /// Opens the function, alias or class that the node defines, if it defines one.
    fn enter(&mut self, node: Node) {
        let kind = node.kind();
        if is_among(FUNCTIONS, kind) {
            self.enter_function(node);
        } else if is_among(MODULES, kind) {
            self.inventory
                .owners
                .insert(self.parsed.field(node, "name").into());
        } else if is_among(CLASSES, kind) && node.child_by_field_name("body").is_some() {
            let name = node
                .child_by_field_name("name")
                .or(node.child_by_field_name("type"));
            let class = name.map_or("", |name| last_name(self.parsed, name));
            self.inventory.owners.insert(class.into());
            self.open.push(Open {
                end: node.end_byte(),
                function: self.index(),
                class: class.into(),
            });
        } else if matches!(
            kind,
            "preproc_def" | "preproc_function_def" | "macro_definition"
        ) {
            self.open_function(node, self.parsed.field(node, "name"), FunctionKind::Alias);
        } else if kind == "assignment" {
            self.enter_assignment(node);
        }
    }

    fn enter_function(&mut self, node: Node) {
        let parsed = self.parsed;
        let Some(head) = node
            .child_by_field_name("name")
            .or(node.child_by_field_name("declarator"))
        else {
            return;
        };
        let mut class = self.class().to_string();
        // C++ may define a method outside its class.
        if let Some(scope) = descendants(head).find_map(|it| it.child_by_field_name("scope"))
            && parsed
                .text(head)
                .split('(')
                .next()
                .is_some_and(|it| it.contains("::"))
        {
            class = last_name(parsed, scope).into();
        }
        let is_a_method = !class.is_empty() && !has_modifier(parsed, node, "static");
        let kind = if is_a_method {
            FunctionKind::Method
        } else {
            FunctionKind::Free
        };
        self.open_function(node, last_name(parsed, head), kind);
        self.function().class = class;
        if matches!(self.inventory.grammar, Grammar::Cpp | Grammar::Java) {
            let parameters = descendants(node).find_map(|it| it.child_by_field_name("parameters"));
            self.function().parameters = parameters.map(|list| types_in(parsed, children(list)));
        }
    }

    /// In Python, `f = lambda ...` defines a function, and a top-level `f = g` another name for one.
    fn enter_assignment(&mut self, node: Node) {
        let name = self.parsed.field(node, "left");
        let Some(value) = node.child_by_field_name("right") else {
            return;
        };
        let is_a_name = matches!(value.kind(), "identifier" | "attribute");
        if value.kind() == "lambda" {
            self.open_function(node, name, FunctionKind::Free);
        } else if is_a_name && self.index() == TOP_LEVEL && name != last_name(self.parsed, value) {
            self.open_function(node, name, FunctionKind::Alias);
        }
    }

    fn open_function(&mut self, node: Node, name: &str, kind: FunctionKind) {
        self.inventory.functions.push(Function {
            name: name.into(),
            kind,
            parent: self.index(),
            ..Function::default()
        });
        self.open.push(Open {
            end: node.end_byte(),
            function: self.inventory.functions.len() - 1,
            class: String::new(),
        });
    }

    fn add_name(&mut self, node: Node, place: Place) {
        let name = self.parsed.text(node);
        let receiver = receiver_of(self.parsed, node);
        if let Some(declaration) = declaration_of(whole_name(node)) {
            return self.declare(name, declaration, receiver != Receiver::None, place);
        }
        if is_built_from_arguments(node) {
            self.inventory.fields.insert(name.into());
        } else if !is_a_label(node) {
            let usage = usage_of(self.parsed, node);
            let casts = casts_of(self.parsed, node);
            self.function().mentions.push(Mention {
                name: name.into(),
                receiver,
                usage,
                casts,
                place,
            });
        }
    }

    fn declare(&mut self, name: &str, declaration: Node, is_a_member: bool, place: Place) {
        if let Some(of_type) = type_given_by(self.parsed, declaration) {
            self.inventory
                .types
                .entry(name.into())
                .or_default()
                .insert(of_type.into());
        }
        let is_outside = self.index() == TOP_LEVEL && !is_a_member;
        if is_outside && can_change(self.parsed, declaration, !self.class().is_empty()) {
            self.inventory.globals.entry(name.into()).or_insert(place);
        }
        let names_the_function = self.function().name == name
            && declaration.kind() == "assignment"
            && self
                .open
                .last()
                .is_some_and(|open| open.end == declaration.end_byte())
            && declaration
                .child_by_field_name("right")
                .is_some_and(|it| it.kind() == "lambda");
        if is_a_member || !self.class().is_empty() {
            self.inventory.fields.insert(name.into());
        } else if !names_the_function {
            self.function().variables.insert(name.into());
        }
    }

    /// The grammar leaves a C macro's body as text, so each of its words may be a call.
    fn add_macro_body(&mut self, node: Node, place: &Place) {
        let text = self.parsed.text(node);
        let code = text.split("//").next().unwrap_or(text);
        // Every second piece lies between two quotes.
        for word in code.split('"').step_by(2).flat_map(words) {
            let function = self.function();
            match construct_of_word(word).filter(|_| word != "loop") {
                Some(construct) => function.constructs.push((construct, place.clone())),
                None => function.mentions.push(Mention {
                    name: word.into(),
                    receiver: Receiver::None,
                    usage: Usage::Read,
                    casts: Vec::new(),
                    place: place.clone(),
                }),
            }
        }
    }

    fn add_import(&mut self, node: Node, place: Place) {
        self.skipped_until = node.end_byte();
        let mut named = Vec::new();
        for part in descendants(node) {
            if let Some(alias) = part.child_by_field_name("alias")
                && let Some(original) = part.named_child(0)
                && let Some(name) = words(self.parsed.text(original)).last()
            {
                self.inventory
                    .aliases
                    .insert(self.parsed.text(alias).into(), name.into());
            }
            let is_an_alias = part.parent().is_some_and(|it| fills(it, "alias", part));
            if part.child_count() == 0 && !is_an_alias && part.kind() != "comment" {
                named.extend(words(self.parsed.text(part)).map(String::from));
            }
        }
        named.retain(|word| !is_among(WORDS_OF_IMPORTS, word));
        self.inventory.imports.push((named, place));
    }
}

/// Finds Python's top-level functions that a later one of the same name replaces, as a notebook's
/// earlier attempts are.
fn replaced_functions(parsed: &Parsed) -> Vec<usize> {
    let mut latest = HashMap::new();
    let mut replaced = Vec::new();
    for node in children(parsed.root()) {
        let name = parsed.field(node, "name");
        if node.kind() == "function_definition" && !name.is_empty() {
            replaced.extend(latest.insert(name, node.id()));
        }
    }
    replaced
}
