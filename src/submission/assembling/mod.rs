//! Makes a clean program out of a chosen file and the files that it needs.
//!
//! `assemble` sees what the file really is. For a source, `program` has the language gather its
//! other sources, and adds its `data`. A `notebook` first puts beside itself the files that it
//! writes.

mod assemble;
mod data;
mod notebook;
mod program;
mod purpose;

pub use assemble::assemble;
pub use purpose::Purpose;
