//! Java. The sources in `adapter/` answer calls and run a case's `code`, by reflection.

mod backend;
mod bundle;
mod layout;
mod provided;
mod snippet;
mod suite;
mod type_names;

pub use backend::Java;
