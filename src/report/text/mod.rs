//! Text for a terminal, which the other formats quote too.
//!
//! From the bottom up: a `page` is made of `line`s, in which no character can act or hide. `quote`
//! and `diff` draw a program's own text, and `table` draws the points. `feedback` tells one
//! failure, `explanation` one criterion, `terminal` one student, and `summary` a class.

mod clues;
mod comments;
pub mod diff;
pub mod errors;
mod example;
pub mod explanation;
pub mod feedback;
mod glyphs;
pub mod line;
mod markdown;
pub mod page;
pub mod picture;
mod quote;
mod repeat;
mod search;
pub mod sheet;
pub mod statement;
pub mod summary;
pub mod table;
pub mod terminal;
pub mod tone;
mod wrap;
