//! A rule about the source: what it has to use, and what it may not.

use std::{fmt, str::FromStr};

#[derive(Clone, Debug, Default)]
pub struct RuleCase {
    /// The function or class to look in, with all that it reaches. `None` for the whole program.
    pub within: Option<String>,
    pub require: Vec<Construct>,
    pub forbid: Vec<Construct>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Construct {
    /// A `for`, a `while` or a comprehension.
    Loop,
    For,
    While,
    Comprehension,
    Recursion,
    If,
    Break,
    Goto,
    Global,
    Lambda,
    Class,
    /// A use of a function or method that the student did not define.
    Call(String),
    Import(String),
}

/// The constructs that are one word, as a pack writes them.
pub const PLAIN_CONSTRUCTS: [(&str, Construct); 11] = [
    ("loop", Construct::Loop),
    ("for", Construct::For),
    ("while", Construct::While),
    ("comprehension", Construct::Comprehension),
    ("recursion", Construct::Recursion),
    ("if", Construct::If),
    ("break", Construct::Break),
    ("goto", Construct::Goto),
    ("global", Construct::Global),
    ("lambda", Construct::Lambda),
    ("class", Construct::Class),
];

impl Construct {
    /// Whether every use of `other` is a use of this one too.
    pub fn covers(&self, other: &Construct) -> bool {
        let is_a_loop = matches!(
            other,
            Construct::For | Construct::While | Construct::Comprehension
        );
        self == other || (*self == Construct::Loop && is_a_loop)
    }
}

impl FromStr for Construct {
    type Err = ();

    fn from_str(text: &str) -> Result<Construct, ()> {
        match text.split_once(':') {
            Some(("call", name)) if is_a_name(name) => Ok(Construct::Call(name.into())),
            Some(("import", name)) if is_a_name(name) => Ok(Construct::Import(name.into())),
            _ => {
                let found = PLAIN_CONSTRUCTS.into_iter().find(|(word, _)| *word == text);
                found.map(|(_, construct)| construct).ok_or(())
            }
        }
    }
}

fn is_a_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || "_.:/+".contains(c))
}

impl fmt::Display for Construct {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Construct::Call(name) => write!(out, "call:{name}"),
            Construct::Import(name) => write!(out, "import:{name}"),
            _ => {
                let found = PLAIN_CONSTRUCTS
                    .into_iter()
                    .find(|(_, other)| other == self);
                out.write_str(found.map_or("", |(word, _)| word))
            }
        }
    }
}
