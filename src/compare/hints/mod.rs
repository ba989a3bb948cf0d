//! Names the likely cause of a difference, where one simple cause explains it.
//!
//! No hint is better than a wrong one, so each has to account for what the student will see.

mod items;
mod look_alikes;
mod presentation;
mod quantities;
mod wrong_number;
mod wrong_text;
mod wrong_value;
mod wrong_words;

pub use presentation::{for_presentation, is_reshaped};
pub use wrong_text::for_wrong_text;
pub use wrong_value::for_wrong_value;
