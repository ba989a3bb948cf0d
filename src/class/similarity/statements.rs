//! A work as statements, in which nothing is left of what is easy to change.
//!
//! The student's own names are all alike here, and so are all strings. The words of loops are gone,
//! so that `for (a; b; c)` has the same three statements as the `while` that does its job.

use crate::model::{Grammar, Listing};
use crate::syntax::{Lexeme, Role, lexemes};
use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

const IGNORED: [&str; 10] = [
    "(", ")", ":", "for", "while", "do", "public", "private", "static", "final",
];
const ANY_NAME: &str = "\0name";
const ANY_TEXT: &str = "\0text";

pub struct Statement<'a> {
    /// An index into the work's files.
    pub file: usize,
    pub first_line: usize,
    pub last_line: usize,
    pub tokens: Vec<&'a str>,
    /// A hash of the tokens.
    pub shape: u64,
    /// The student's own names, each with its place among the tokens.
    pub names: Vec<(usize, &'a str)>,
}

/// The files of a work that are in one language.
pub struct Reading<'a> {
    pub grammar: Grammar,
    pub statements: Vec<Statement<'a>>,
    pub texts: Vec<&'a str>,
    pub comments: Vec<&'a str>,
}

/// This hash is only ever compared within one run.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Returns a reading for each language of these files.
pub fn read(files: &[Listing]) -> Vec<Reading<'_>> {
    let all = Vec::from_iter(files.iter().map(|file| match file.grammar {
        Some(grammar) => lexemes(grammar, &file.text),
        None => Vec::new(),
    }));
    let definitions = all
        .iter()
        .flatten()
        .filter(|it| it.role == Role::Definition);
    let defined = HashSet::from_iter(definitions.map(|it| it.text));
    let mut readings: Vec<Reading> = Vec::new();
    for (index, (file, lexemes)) in files.iter().zip(&all).enumerate() {
        let Some(grammar) = file.grammar.map(family_of) else {
            continue;
        };
        let position = readings.iter().position(|it| it.grammar == grammar);
        let position = position.unwrap_or_else(|| {
            readings.push(Reading::new(grammar));
            readings.len() - 1
        });
        for statement in lexemes.chunk_by(|_, next| !next.starts_a_statement) {
            readings[position].add(index, statement, &defined);
        }
    }
    readings
}

/// A file of C is as good a file of C++.
fn family_of(grammar: Grammar) -> Grammar {
    match grammar {
        Grammar::Cpp => Grammar::C,
        other => other,
    }
}

impl<'a> Reading<'a> {
    fn new(grammar: Grammar) -> Self {
        Reading {
            grammar,
            statements: Vec::new(),
            texts: Vec::new(),
            comments: Vec::new(),
        }
    }

    fn add(&mut self, file: usize, lexemes: &[Lexeme<'a>], defined: &HashSet<&str>) {
        let mut tokens = Vec::new();
        let mut names = Vec::new();
        let mut lines = Vec::new();
        for &Lexeme {
            text, role, line, ..
        } in lexemes
        {
            let token = match role {
                Role::Comment => {
                    self.comments.push(text);
                    continue;
                }
                Role::Fixed if IGNORED.contains(&text) => continue,
                Role::Fixed => text,
                Role::Reference if !defined.contains(text) => text,
                Role::Name | Role::Reference | Role::Definition => {
                    names.push((tokens.len(), text));
                    ANY_NAME
                }
                Role::Text => {
                    self.texts.push(text);
                    ANY_TEXT
                }
            };
            tokens.push(token);
            lines.push(line);
        }
        if let Some((&first_line, &last_line)) = lines.first().zip(lines.last()) {
            self.statements.push(Statement {
                file,
                first_line,
                last_line,
                shape: hash((self.grammar as u8, &tokens)),
                tokens,
                names,
            });
        }
    }
}
