//! A function as lines that can be compared with another's, whatever its names and layout.
//!
//! Each variable is known only by the order in which it first appears.

use super::scope::{Scope, is_member_or_title, scopes};
use crate::model::{Digest, Grammar};
use crate::syntax::tree::{Parsed, is_comment, is_string};
use itertools::Itertools;
use std::ops::Range;
use tree_sitter::Node;

/// A longer function is not compared, since that takes time that grows with its square.
const LONGEST_FUNCTION: usize = 300;

/// One function, or a program's top level, without its names, comments and layout.
pub struct Skeleton {
    pub(super) name: String,
    pub(super) variables: Vec<String>,
    pub(super) lines: Vec<Line>,
    /// A digest of each line, which is equal for lines that do the same.
    pub(super) keys: Vec<u128>,
    /// The white space that each depth of line starts with.
    pub(super) indents: Vec<String>,
}

pub(super) struct Line {
    /// From the start of the line to the end of its last token.
    pub(super) place: Range<usize>,
    pub(super) depth: usize,
    pub(super) pieces: Vec<Piece>,
}

pub(super) enum Piece {
    Space,
    Token(String),
    /// An index into the function's variables.
    Variable(usize),
}

impl Skeleton {
    pub fn all_of(grammar: Grammar, text: &str) -> Vec<Skeleton> {
        let Some(parsed) = Parsed::new(grammar, text) else {
            return Vec::new();
        };
        let scopes = scopes(&parsed, grammar);
        let skeletons = scopes.iter().map(|scope| Skeleton::of(scope, grammar));
        skeletons
            .filter(|it| (1..LONGEST_FUNCTION).contains(&it.lines.len()))
            .collect()
    }

    fn of(scope: &Scope, grammar: Grammar) -> Skeleton {
        let mut lines = Vec::new();
        let mut indents: Vec<String> = Vec::new();
        for (_, row) in &tokens_of(scope)
            .into_iter()
            .chunk_by(|it| it.start_position().row)
        {
            let tokens = Vec::from_iter(row);
            let start = tokens[0].start_byte() - tokens[0].start_position().column;
            let indent = scope.parsed.between(start, tokens[0].start_byte());
            let depth = indents
                .iter()
                .take_while(|it| it.len() < indent.len())
                .count();
            if depth == indents.len() {
                indents.push(indent.into());
            }
            lines.push(Line {
                place: start..tokens[tokens.len() - 1].end_byte(),
                depth,
                pieces: pieces_of(scope, &tokens),
            });
        }
        Skeleton {
            name: scope.name.into(),
            variables: scope.variables.iter().map(|it| it.to_string()).collect(),
            keys: lines.iter().map(|line| line.key(grammar)).collect(),
            lines,
            indents,
        }
    }

    /// Returns what is equal for functions that are the same.
    pub fn identity(&self) -> (String, Vec<u128>) {
        (self.name.clone(), self.keys.clone())
    }
}

impl Line {
    fn key(&self, grammar: Grammar) -> u128 {
        let depth = if grammar == Grammar::Python {
            self.depth
        } else {
            0
        };
        let mut digest = Digest::default().text(depth);
        for piece in &self.pieces {
            digest = match piece {
                Piece::Space => digest,
                Piece::Token(token) => digest.text(token),
                Piece::Variable(index) => digest.text(format!("${index}")),
            };
        }
        digest.short()
    }
}

/// Lists a scope's tokens, with each string as one, and without comments, docstrings and `pass`.
fn tokens_of<'a>(scope: &Scope<'a>) -> Vec<Node<'a>> {
    let mut tokens = Vec::new();
    let mut done = 0;
    for &node in &scope.nodes {
        if node.start_byte() < done || (node.child_count() > 0 && !is_string(node)) {
            continue;
        }
        done = node.end_byte();
        let is_a_docstring = is_string(node)
            && node
                .parent()
                .is_some_and(|it| it.kind() == "expression_statement");
        if !is_comment(node) && !is_a_docstring && !matches!(scope.text(node), "" | "pass") {
            tokens.push(node);
        }
    }
    tokens
}

fn pieces_of(scope: &Scope, tokens: &[Node]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut done = tokens[0].start_byte();
    for &token in tokens {
        if token.start_byte() > done {
            pieces.push(Piece::Space);
        }
        done = token.end_byte();
        let text = scope.text(token);
        let variable = scope.variables.iter().position(|name| *name == text);
        pieces.push(match variable.filter(|_| !is_member_or_title(token)) {
            Some(index) => Piece::Variable(index),
            None => Piece::Token(text.into()),
        });
    }
    pieces
}
