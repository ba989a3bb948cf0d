//! Draws a difference, unified or side by side.
//!
//! ```text
//!   Output   - expected   + yours
//!       ┆ 7 equal lines
//!   - 8 │ HIT: 5 0 0 5
//!   + 8 │ HIT: 5 0 1 5
//!       │          ^ line 8, column 10
//! ```
//!
//! `align` pairs the lines of the two texts, and `fold` chooses the pairs worth showing. `words`
//! finds what changed within a pair, `caret` points at the first change, and `drawing` lays it out.

mod align;
mod caret;
mod drawing;
mod fold;
mod words;

pub use drawing::{SideNames, draw};
