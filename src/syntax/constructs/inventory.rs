//! All that the walk found in a program's files, before any name is resolved.

use crate::model::{Construct, Grammar};
use std::collections::{BTreeMap, BTreeSet};

/// The index in `Inventory::functions` of the code that stands in no function.
pub const TOP_LEVEL: usize = 0;

/// Following names takes time that grows faster than the number of functions.
const MOST_FUNCTIONS: usize = 1000;

impl Inventory {
    pub fn is_too_large(&self) -> bool {
        self.functions.len() > MOST_FUNCTIONS
    }
}

pub struct Inventory {
    pub(super) grammar: Grammar,
    pub(super) functions: Vec<Function>,
    /// The student's classes, and the stems of their files.
    pub(super) owners: BTreeSet<String>,
    /// The name that each `import ... as` stands for.
    pub(super) aliases: BTreeMap<String, String>,
    /// The words of each import.
    pub(super) imports: Vec<(Vec<String>, Place)>,
    /// The variables outside any function that can change, with where each is declared.
    pub(super) globals: BTreeMap<String, Place>,
    /// The fields that the program assigns.
    pub(super) fields: BTreeSet<String>,
    /// The types that the variables and fields of each name are given.
    pub(super) types: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub path: String,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    pub kind: FunctionKind,
    /// The class that it is in, or an empty text.
    pub class: String,
    /// The function that it is defined in.
    pub parent: usize,
    /// The type of each parameter, where that tells overloads apart.
    pub parameters: Option<Vec<String>>,
    pub variables: BTreeSet<String>,
    pub constructs: Vec<(Construct, Place)>,
    pub mentions: Vec<Mention>,
    /// Whether the grammar could not read some of it.
    pub has_errors: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum FunctionKind {
    #[default]
    Free,
    /// It is called on an object.
    Method,
    /// A macro, or a variable that holds a function: it only stands for what is in it.
    Alias,
}

pub struct Mention {
    pub name: String,
    pub receiver: Receiver,
    pub usage: Usage,
    /// The type that each argument of a call is cast to, or an empty text.
    pub casts: Vec<String>,
    pub place: Place,
}

#[derive(PartialEq)]
pub enum Receiver {
    /// The name stands alone.
    None,
    /// `self` or `this`.
    Itself,
    Super,
    /// The last name before the dot, or an empty text if what stands there ends in none.
    Named(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    /// It is called, with this many arguments if that is known.
    Called(Option<usize>),
    /// It is read, and may be a function that is handed on.
    Read,
    /// It is not used as a function: one of its members or items is, or it stands as a type.
    Opened,
    /// One of its members or items is changed.
    Changed,
}
