//! C and C++.

mod backend;
mod calls;
mod includes;
mod inspector;
mod layout;
mod leaks;
mod linker;
mod repairs;
mod symbols;

pub use backend::C;
