//! C and C++.

mod backend;
mod layout;

pub use backend::C;
