//! Where a piece of C++ glue stands.
//!
//! A piece is a struct of its own, in the namespace of what it describes and derived from its
//! class. So the student's names for types mean there what they meant where they were written.

use crate::syntax::c::entities::{Callable, ClassName, Place};
use itertools::Itertools;

/// A type that templates are tried with.
#[derive(Clone, Copy)]
struct Argument {
    spelling: &'static str,
    /// What the adapter calls its kind.
    kind: &'static str,
}

const ARGUMENTS: [Argument; 4] = [
    Argument {
        spelling: "int",
        kind: "GABARITO_SIGNED",
    },
    Argument {
        spelling: "long long",
        kind: "GABARITO_SIGNED",
    },
    Argument {
        spelling: "double",
        kind: "GABARITO_FLOAT",
    },
    Argument {
        spelling: "::std::string",
        kind: "GABARITO_STRING",
    },
];

/// What a function's template is also tried with, if it may take a container.
const CONTAINERS: [&str; 4] = [
    "::std::vector<int>",
    "::std::vector<long long>",
    "::std::vector<double>",
    "::std::vector< ::std::string>",
];

pub struct Scope<'a> {
    place: &'a Place,
    /// The parameters of the function's own template.
    template_parameters: &'a [String],
    /// What every parameter of a template stands for. `None` where there is no template.
    argument: Option<Argument>,
}

impl<'a> Scope<'a> {
    /// Lists the scopes of a declaration: one, or one for each type that a template is tried with.
    pub fn all_of(place: &'a Place, template_parameters: &'a [String]) -> Vec<Scope<'a>> {
        let mut arguments = vec![None];
        if place.is_in_a_template() || !template_parameters.is_empty() {
            arguments = ARGUMENTS.map(Some).into();
        }
        let scopes = arguments.into_iter().map(|argument| Scope {
            place,
            template_parameters,
            argument,
        });
        scopes.collect()
    }

    /// Lists the scopes of a function, with those in which it takes a container.
    pub fn all_of_callable(callable: &'a Callable) -> Vec<Scope<'a>> {
        let mut scopes = Scope::all_of(&callable.place, &callable.template_parameters);
        if callable.may_take_container && !callable.place.is_in_a_template() {
            for spelling in CONTAINERS {
                let kind = "GABARITO_SEQUENCE";
                scopes.push(Scope {
                    place: &callable.place,
                    template_parameters: &callable.template_parameters,
                    argument: Some(Argument { spelling, kind }),
                });
            }
        }
        scopes
    }

    pub fn is_template(&self) -> bool {
        self.argument.is_some()
    }

    pub fn argument_kind(&self) -> &'static str {
        self.argument.map_or("GABARITO_VOID", |it| it.kind)
    }

    /// Returns the full name of the class or namespace, as `::shop::Stack<int>`. Empty for neither.
    pub fn path(&self) -> String {
        let classes = self.place.classes.iter().map(|class| self.spelled(class));
        self.namespace_path() + &classes.format("").to_string()
    }

    fn namespace_path(&self) -> String {
        let named = self.place.namespaces.iter().filter(|name| !name.is_empty());
        named.map(|name| format!("::{name}")).join("")
    }

    fn spelled(&self, class: &ClassName) -> String {
        match self.argument {
            Some(argument) if !class.template_parameters.is_empty() => {
                let arguments = vec![argument.spelling; class.template_parameters.len()];
                format!("::{}< {} >", class.name, arguments.join(", "))
            }
            _ => format!("::{}", class.name),
        }
    }

    /// Writes a struct in this scope, on one line. Each class has a struct in the one before. The
    /// last has `members`, and knows its class as `gabarito_self` and itself as `gabarito_piece`.
    pub fn struct_with(&self, name: &str, members: &str) -> String {
        let mut text = String::new();
        for namespace in &self.place.namespaces {
            text += &format!("namespace {namespace} {{ ");
        }
        // The piece of another source may have the same name.
        text += &format!("namespace {{ struct {name} {{ ");
        let mut path = self.namespace_path();
        let mut innermost = name.to_string();
        for (depth, class) in self.place.classes.iter().enumerate() {
            path += &self.spelled(class);
            innermost = format!("gabarito_in_{depth}");
            let base = if class.can_be_a_base {
                format!(": {path}")
            } else {
                String::new()
            };
            text += &format!("struct {innermost} {base} {{ typedef {path} gabarito_self; ");
            text += &self.aliases(&class.template_parameters);
        }
        text += &format!("typedef {innermost} gabarito_piece; ");
        text += &self.aliases(self.template_parameters);
        text += members;
        text += &" };".repeat(self.place.classes.len() + 1);
        text + &" }".repeat(self.place.namespaces.len() + 1)
    }

    /// Returns the full name of the struct that `struct_with` put the members in.
    pub fn path_of_struct(&self, name: &str) -> String {
        let depths = 0..self.place.classes.len();
        let inner = depths
            .map(|depth| format!("::gabarito_in_{depth}"))
            .join("");
        format!("{}::{name}{inner}", self.namespace_path())
    }

    fn aliases(&self, parameters: &[String]) -> String {
        let spelling = self.argument.map_or("", |argument| argument.spelling);
        let aliases = parameters.iter();
        aliases
            .map(|name| format!("typedef {spelling} {name}; "))
            .join("")
    }
}
