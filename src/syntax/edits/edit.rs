//! One change to a text.

use std::ops::Range;

/// No edits are sought in a larger file. They would be too many, and far too few could be tried.
pub const MAX_SEARCHED_BYTES: usize = 32_000;

#[derive(Clone, Debug)]
pub struct Edit {
    /// The bytes that are replaced.
    pub place: Range<usize>,
    pub text: String,
    pub kind: EditKind,
}

/// The kinds of change, in the order in which they are worth trying: few and likely ones first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EditKind {
    /// A name that nothing defines becomes one that something does.
    Spelling,
    /// An empty or zero argument gets an answer of its own.
    Guard,
    /// A construct becomes the one that it is often taken for.
    Idiom,
    /// An operator becomes another.
    Operator,
    /// A `return` is added, or returns something else.
    Return,
    /// A statement moves into a block, or out of one.
    Indentation,
    /// Lines become those of a right program.
    Borrowed,
    /// A number or an index moves by one.
    Bound,
    /// A statement, or a part of an expression, goes.
    Removal,
    /// A variable becomes another.
    Name,
}

impl Edit {
    pub fn applied_to(&self, text: &str) -> String {
        let mut changed = text.to_string();
        changed.replace_range(self.place.clone(), &self.text);
        changed
    }

    /// Returns the line at which the change starts, from 1.
    pub fn line_in(&self, text: &str) -> usize {
        text[..self.place.start].matches('\n').count() + 1
    }
}
