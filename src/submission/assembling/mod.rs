//! Makes a clean program out of a chosen file and the files that it needs.
//!
//! `assemble` sees what the file really is. For a source, `program` has the language gather its
//! other sources, and adds its `data`. A `notebook` first puts beside itself the files that it
//! writes. `provided` and `joining` add the files that the exercise brings or needs.

mod assemble;
mod data;
mod joining;
mod notebook;
mod program;
mod provided;
mod purpose;

pub use assemble::assemble;
pub use purpose::Purpose;
