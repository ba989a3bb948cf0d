//! Java. The sources in `adapter/` answer calls and run a case's `code`, by reflection.

mod backend;
mod bundle;
mod inspector;
mod layout;
mod provided;
mod snippet;
mod suite;
mod terminal;
mod type_names;

pub use backend::Java;
