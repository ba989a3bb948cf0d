//! A type of C, as a declaration spells it, and how a declarator builds one on another.

use super::{
    bounds::{MAX_DEPTH, MAX_WORD_BYTES},
    declarator::{layers, name_node},
    items::one_line,
};
use crate::syntax::tree::Parsed;
use tree_sitter::Node;

/// A type without its qualifiers, and with the source's own typedefs resolved.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// One that the source does not define, such as `unsigned long`, `size_t` or `FILE`.
    Basic(String),
    /// A struct, union or enum, as C spells it.
    Tagged(String),
    Pointer(Box<Type>),
    /// The type of the items, and the length as it is written, which may be empty.
    Array(Box<Type>, String),
    /// A function, with the type of its result.
    Function(Box<Type>),
}

impl Type {
    /// Returns the type of `declarator`'s name, which follows this type in a declaration. `None` if
    /// it is out of bounds.
    pub(super) fn declared_by(&self, parsed: &Parsed, declarator: Node) -> Option<Type> {
        let mut built = self.clone();
        for layer in layers(declarator) {
            match layer.kind().trim_start_matches("abstract_") {
                "pointer_declarator" => built = Type::Pointer(built.into()),
                "function_declarator" => built = Type::Function(built.into()),
                "array_declarator" => {
                    let size = layer.child_by_field_name("size");
                    let length = size.map(|size| one_line(parsed, size));
                    let length = length.unwrap_or_default();
                    if length.len() > MAX_WORD_BYTES {
                        return None;
                    }
                    built = Type::Array(built.into(), length);
                }
                _ => {}
            }
            if built.depth() > MAX_DEPTH {
                return None;
            }
        }
        Some(built)
    }

    /// Returns the type that a parameter really has: an array or a function is passed as a pointer.
    pub(super) fn into_parameter(self) -> Type {
        match self {
            Type::Array(item, _) => Type::Pointer(item),
            function @ Type::Function(_) => Type::Pointer(function.into()),
            other => other,
        }
    }

    fn depth(&self) -> usize {
        match self {
            Type::Basic(_) | Type::Tagged(_) => 0,
            Type::Pointer(inner) | Type::Array(inner, _) | Type::Function(inner) => {
                1 + inner.depth()
            }
        }
    }

    pub fn is_void(&self) -> bool {
        matches!(self, Type::Basic(name) if name == "void")
    }
}

/// Spells the type that a declarator starts from, by way of `access`: an expression for what it
/// declares, with `{}` for the name.
pub(super) fn spelling_through(parsed: &Parsed, declarator: Node, access: &str) -> Option<String> {
    let built = Type::Basic(String::new()).declared_by(parsed, declarator)?;
    let stars = "*".repeat(built.depth());
    let value = access.replace("{}", parsed.text(name_node(declarator)));
    Some(format!("__typeof__({stars}{value})"))
}

/// A name with its type: a variable, a field or a parameter.
#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub of_type: Type,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    /// Its head, as a person would read it.
    pub signature: String,
    pub result: Type,
    pub parameters: Vec<Variable>,
    /// Whether it is `inline` and not `static`, so that the compiler need not emit it.
    pub is_only_inline: bool,
}

/// The definition of a struct, union or enum.
#[derive(Debug)]
pub struct Definition {
    /// An expression of C for the type, as in `Type::Tagged`.
    pub spelling: String,
    pub body: Body,
}

#[derive(Debug)]
pub enum Body {
    /// A struct or union. The fields of a union overlap, and so do some in a struct that holds one.
    Record {
        fields: Vec<Variable>,
        has_overlaps: bool,
    },
    Enum {
        constants: Vec<String>,
    },
}

/// A tag or a typedef's name, for a struct, union or enum.
#[derive(Debug)]
pub struct TypeName {
    pub name: String,
    pub spelling: String,
}
