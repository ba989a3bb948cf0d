//! Java.

mod backend;
mod layout;
mod type_names;

pub use backend::Java;
