//! Takes edits from a right program that is nearly the same as a wrong one.
//!
//! Functions of one name are compared line by line. The lines that are borrowed get the wrong
//! program's own names.

use super::{
    edit::{Edit, EditKind},
    skeleton::{Line, Piece, Skeleton},
};
use itertools::Itertools;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

/// How many right functions, the nearest first, each wrong one borrows from.
const NEAREST: usize = 12;
/// The most lines that one edit may take out, or put in.
const MOST_LINES: usize = 2;
const MOST_EDITS: usize = 2;

impl Skeleton {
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

#[cfg(test)]
mod tests {
    use super::Skeleton;
    use crate::model::Grammar;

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
