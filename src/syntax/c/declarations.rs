//! Reads what a C source defines, with the types that it takes to call it from outside.

use super::{
    bounds::{MAX_DEPTH, parse_within_bounds},
    declarator::{constants_of, is_function, name_node, parameters_of},
    doubts::Doubts,
    items::{items, one_line, one_line_until},
    types::{Body, Definition, Function, Type, TypeName, Variable, spelling_through},
};
use crate::model::Grammar;
use crate::syntax::tree::{Parsed, fields};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use tree_sitter::Node;

const QUALIFIERS: [&str; 2] = ["const", "volatile"];

#[derive(Debug, Default)]
pub struct Declarations {
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub definitions: Vec<Definition>,
    pub type_names: Vec<TypeName>,
    pub doubts: Doubts,
}

impl Declarations {
    pub fn read(text: &str) -> Declarations {
        let Some(parsed) = parse_within_bounds(Grammar::C, text) else {
            return Declarations {
                doubts: Doubts::about_everything(text),
                ..Declarations::default()
            };
        };
        let mut reader = Reader {
            parsed: &parsed,
            typedefs: BTreeMap::new(),
            depth: 0,
            found: Declarations::default(),
        };
        for item in items(parsed.root()) {
            reader.read_item(item);
        }
        let mut found = reader.found;
        found.doubts = Doubts::about(&parsed, &found.names());
        found
    }

    fn names(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        names.extend(self.functions.iter().map(|it| it.name.as_str()));
        names.extend(self.variables.iter().map(|it| it.name.as_str()));
        names.extend(self.type_names.iter().map(|it| it.name.as_str()));
        for definition in &self.definitions {
            if let Body::Record { fields, .. } = &definition.body {
                names.extend(fields.iter().map(|it| it.name.as_str()));
            }
        }
        names
    }
}

struct Reader<'a> {
    parsed: &'a Parsed<'a>,
    typedefs: BTreeMap<String, Type>,
    /// How many structs are around the node being read.
    depth: usize,
    found: Declarations,
}

impl Reader<'_> {
    fn read_item(&mut self, item: Node) {
        match item.kind() {
            "function_definition" => {
                let function = self.function(item);
                self.found.functions.extend(function);
            }
            "type_definition" => self.read_typedef(item),
            "declaration" => {
                let variables = self.declared(item, "{}");
                if !self.parsed.has_child(item, "extern") {
                    self.found.variables.extend(variables);
                }
            }
            "struct_specifier" | "union_specifier" | "enum_specifier" => {
                self.tagged_type(item, None);
            }
            _ => {}
        }
    }

    fn read_typedef(&mut self, typedef: Node) {
        for Variable { name, of_type } in self.declared(typedef, "*({} *)0") {
            if let Type::Tagged(spelling) = &of_type {
                self.name_type(&name, spelling);
            }
            self.typedefs.insert(name, of_type);
        }
    }

    fn name_type(&mut self, name: &str, spelling: &str) {
        self.found.type_names.push(TypeName {
            name: name.into(),
            spelling: spelling.into(),
        });
    }

    fn function(&mut self, definition: Node) -> Option<Function> {
        let declarator = definition.child_by_field_name("declarator")?;
        if declarator.has_error() || !is_function(declarator) {
            return None;
        }
        let base = self.base_type(definition.child_by_field_name("type")?, None);
        let Type::Function(result) = base.declared_by(self.parsed, declarator)? else {
            return None;
        };
        let mut parameters = Vec::new();
        for node in parameters_of(self.parsed, declarator) {
            parameters.push(self.parameter(node, definition)?);
        }
        Some(Function {
            name: self.parsed.text(name_node(declarator)).into(),
            signature: one_line_until(self.parsed, definition, declarator.end_byte()),
            result: *result,
            parameters,
            is_only_inline: self.parsed.has_child(definition, "inline")
                && !self.parsed.has_child(definition, "static"),
        })
    }

    fn parameter(&mut self, node: Node, definition: Node) -> Option<Variable> {
        let mut parameter = if node.kind() == "identifier" {
            self.old_style_parameter(self.parsed.text(node), definition)?
        } else {
            self.declared(node, "{}").pop()?
        };
        parameter.of_type = parameter.of_type.into_parameter();
        Some(parameter)
    }

    /// Reads the `a` of `int twice(a) int a; { ... }`.
    fn old_style_parameter(&mut self, name: &str, definition: Node) -> Option<Variable> {
        let mut declared = Vec::new();
        for item in items(definition) {
            if item.kind() == "declaration" {
                declared.extend(self.declared(item, "{}"));
            }
        }
        declared.into_iter().find(|variable| variable.name == name)
    }

    /// Lists what a declaration declares, other than functions. `access` is an expression for such
    /// a thing, with `{}` for its name: a struct with no tag can be spelled only by way of that.
    fn declared(&mut self, declaration: Node, access: &str) -> Vec<Variable> {
        let Some(specifier) = declaration.child_by_field_name("type") else {
            return Vec::new();
        };
        let declarators = fields(declaration, "declarator");
        let first = declarators.first();
        let spelling = first.and_then(|&first| spelling_through(self.parsed, first, access));
        let base = self.base_type(specifier, spelling);
        let mut variables = Vec::new();
        for declarator in declarators {
            let is_prototype = declaration.kind() == "declaration" && is_function(declarator);
            if !is_prototype && let Some(of_type) = base.declared_by(self.parsed, declarator) {
                let name = self.parsed.text(name_node(declarator)).into();
                variables.push(Variable { name, of_type });
            }
        }
        variables
    }

    /// Reads the type that a declaration starts with. `spelling` serves one that has no tag.
    fn base_type(&mut self, specifier: Node, spelling: Option<String>) -> Type {
        let kinds = ["struct_specifier", "union_specifier", "enum_specifier"];
        if kinds.contains(&specifier.kind()) {
            return Type::Tagged(self.tagged_type(specifier, spelling));
        }
        // The grammar leaves a qualifier inside a type of several words: `unsigned const int`.
        let written = one_line(self.parsed, specifier);
        let name = written
            .split(' ')
            .filter(|word| !QUALIFIERS.contains(word))
            .join(" ");
        match self.typedefs.get(&name) {
            Some(known) => known.clone(),
            None => Type::Basic(name),
        }
    }

    /// Notes the definition of a struct, union or enum, if this is one, and returns its spelling.
    fn tagged_type(&mut self, specifier: Node, spelling: Option<String>) -> String {
        let keyword = specifier.kind().trim_end_matches("_specifier");
        let tag = self.parsed.field(specifier, "name");
        let spelling = match tag {
            // An enum that nothing names is only a list of constants.
            "" => spelling.unwrap_or("int".into()),
            tag => format!("{keyword} {tag}"),
        };
        let Some(body) = specifier.child_by_field_name("body") else {
            return spelling;
        };
        let body = match keyword {
            "enum" => Body::Enum {
                constants: constants_of(self.parsed, body),
            },
            _ => self.record(body, &spelling, keyword == "union"),
        };
        self.name_type(if tag.is_empty() { keyword } else { tag }, &spelling);
        self.found.definitions.push(Definition {
            spelling: spelling.clone(),
            body,
        });
        spelling
    }

    fn record(&mut self, body: Node, spelling: &str, is_union: bool) -> Body {
        let mut fields = Vec::new();
        let mut has_overlaps = is_union;
        let mut pending = items(body);
        pending.reverse();
        self.depth += 1;
        while let Some(item) = pending.pop()
            && self.depth < MAX_DEPTH
        {
            if let Some(inner) = unnamed_member(item) {
                has_overlaps |= inner.kind() == "union_specifier";
                let inner_items = inner.child_by_field_name("body").map(items);
                pending.extend(inner_items.unwrap_or_default().into_iter().rev());
            } else {
                fields.extend(self.declared(item, &format!("(({spelling} *)0)->{{}}")));
            }
        }
        self.depth -= 1;
        Body::Record {
            fields,
            has_overlaps,
        }
    }
}

/// Returns the struct or union of a member with no name, whose fields count as the outer struct's.
fn unnamed_member(item: Node<'_>) -> Option<Node<'_>> {
    let specifier = item.child_by_field_name("type")?;
    let is_unnamed = item.child_by_field_name("declarator").is_none()
        && specifier.child_by_field_name("name").is_none();
    (is_unnamed && specifier.kind() != "enum_specifier").then_some(specifier)
}
