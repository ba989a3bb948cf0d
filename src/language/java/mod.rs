//! Java.

mod backend;
mod layout;

pub use backend::Java;
