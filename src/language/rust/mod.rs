//! Rust. It answers calls through an exercise's driver, which the table's row describes.

mod backend;
mod cargo;
mod layout;

pub use backend::Rust;
