//! Java. The sources in `adapter/` answer calls and run a case's `code`, by reflection.
//!
//! `resident` keeps JVMs running, for the programs that `shareable` finds harmless by each
//! `class_file`.

mod backend;
mod bundle;
mod class_file;
mod inspector;
mod layout;
mod provided;
mod resident;
mod shareable;
mod snippet;
mod suite;
mod terminal;
mod type_names;

pub use backend::Java;
