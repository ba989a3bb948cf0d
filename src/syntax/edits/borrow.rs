//! Takes edits from a right program that is nearly the same as a wrong one.
//!
//! Functions of one name are compared line by line, with each variable known only by the order in
//! which it first appears. The lines that are borrowed then get the wrong program's own names.

use super::{
    edit::{Edit, EditKind},
    scope::{Scope, is_member_or_title, scopes},
};
use crate::model::{Digest, Grammar};
use crate::syntax::tree::{Parsed, is_comment, is_string};
use itertools::Itertools;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use std::ops::Range;
use tree_sitter::Node;

/// How many right functions, the nearest first, each wrong one borrows from.
const NEAREST: usize = 12;
/// The most lines that one edit may take out, or put in.
const MOST_LINES: usize = 2;
const MOST_EDITS: usize = 2;
/// A longer function is not compared, since that takes time that grows with its square.
const LONGEST_FUNCTION: usize = 300;

/// One function, or a program's top level, without its names, comments and layout.
pub struct Skeleton {
    name: String,
    variables: Vec<String>,
    lines: Vec<Line>,
    /// A digest of each line, which is equal for lines that do the same.
    keys: Vec<u128>,
    /// The white space that each depth of line starts with.
    indents: Vec<String>,
}

struct Line {
    /// From the start of the line to the end of its last token.
    place: Range<usize>,
    depth: usize,
    pieces: Vec<Piece>,
}

enum Piece {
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

    /// Lists the sets of one or two edits that make this function like a right one, nearest first.
    pub fn borrow_from(&self, right: &[Skeleton]) -> Vec<Vec<Edit>> {
        let namesakes = right.iter().filter(|other| other.name == self.name);
        let mut compared = Vec::from_iter(namesakes.map(|other| (other, self.differences(other))));
        compared.sort_by_key(|(_, differences)| differences.iter().map(size_of).sum::<usize>());
        let mut sets = Vec::new();
        for (other, differences) in compared.iter().take(NEAREST) {
            let small = differences.iter().filter(|it| is_small(it));
            let edits = Vec::from_iter(small.map(|it| self.edit_for(it, other)));
            sets.extend(edits.iter().map(|edit| vec![edit.clone()]));
            if edits.len() == MOST_EDITS && differences.len() == MOST_EDITS {
                sets.push(edits);
            }
        }
        sets
    }

    fn differences(&self, other: &Skeleton) -> Vec<DiffOp> {
        let mut steps = capture_diff_slices(Algorithm::Myers, &self.keys, &other.keys);
        steps.retain(|step| step.tag() != DiffTag::Equal);
        steps
    }

    fn edit_for(&self, difference: &DiffOp, other: &Skeleton) -> Edit {
        let borrowed = other.lines[difference.new_range()].iter();
        let mut text = borrowed.map(|line| self.written(line, other)).join("\n");
        let place = match &self.lines[difference.old_range()] {
            [only] => only.place.clone(),
            [first, .., last] => first.place.start..last.place.end,
            [] => match self.lines.get(difference.old_range().start) {
                Some(next) => {
                    text.push('\n');
                    next.place.start..next.place.start
                }
                None => {
                    text.insert(0, '\n');
                    let end = self.lines.last().map_or(0, |last| last.place.end);
                    end..end
                }
            },
        };
        let kind = EditKind::Borrowed;
        Edit { place, text, kind }
    }

    /// Writes another function's line with this one's names and indentation.
    fn written(&self, line: &Line, other: &Skeleton) -> String {
        let known = line.depth.min(self.indents.len() - 1);
        let mut text = self.indents[known].clone() + &"    ".repeat(line.depth - known);
        for piece in &line.pieces {
            text += match piece {
                Piece::Space => " ",
                Piece::Token(token) => token,
                Piece::Variable(index) => self
                    .variables
                    .get(*index)
                    .unwrap_or(&other.variables[*index]),
            };
        }
        text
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

fn size_of(difference: &DiffOp) -> usize {
    difference.old_range().len() + difference.new_range().len()
}

fn is_small(difference: &DiffOp) -> bool {
    difference
        .old_range()
        .len()
        .max(difference.new_range().len())
        <= MOST_LINES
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

#[cfg(test)]
mod tests {
    use super::{Grammar, Skeleton};

    fn borrowed(wrong: &str, right: &str) -> Vec<String> {
        let right = Skeleton::all_of(Grammar::Python, right);
        let sets = Skeleton::all_of(Grammar::Python, wrong)[0].borrow_from(&right);
        sets.iter().map(|set| set[0].applied_to(wrong)).collect()
    }

    #[test]
    fn a_borrowed_line_takes_the_names_and_the_indentation_of_its_new_place() {
        let wrong = "def f(xs):\n\tt = 0 # sum\n\tfor x in xs:\n\t\tt = x\n\treturn t\n";
        let right = "def f(v):\n  s=0\n  for n in v:\n    s += n * n\n  return s\n";
        assert_eq!(
            borrowed(wrong, right),
            [wrong.replace("t = x", "t += x * x")]
        );
    }

    #[test]
    fn nothing_is_borrowed_from_another_function_or_in_bulk() {
        let wrong = "def f(x):\n  return 0\n";
        assert!(borrowed(wrong, "def g(x):\n  return 1\n").is_empty());
        assert!(borrowed(wrong, "def f(x):\n  x += 1\n  x += 2\n  return x\n").is_empty());
    }
}
