//! C and C++.

mod arrange;
mod backend;
mod includes;
mod layout;
mod linker;
mod symbols;

pub use backend::C;
