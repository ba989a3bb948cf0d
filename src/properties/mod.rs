//! Property tests: each states something that holds for any input, and tries it on a few hundred.
//!
//! The inputs are seeded, so every run tries the same ones. `inputs` makes them.

mod edits;
mod formats;
mod inputs;
mod numbers;
mod parsers;
mod texts;
