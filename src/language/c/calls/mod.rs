//! Calls and `code` in C and C++, with no driver from the exercise.
//!
//! The adapter, in `adapter/`, is compiled once for all students, and knows nothing of their code.
//! Each of their sources is read as a `unit`, and gets `glue` at its end, which describes its types
//! and functions to the adapter: `c_glue` and `cpp_glue` write the pieces. `answers` builds it all,
//! and drops the pieces that the compiler refuses. A case's `code` needs no glue, only `snippet`.
//! Both go through a `link`, which has `stubs` for what was declared and never defined.

mod answers;
mod c_glue;
mod cpp_glue;
mod cpp_scope;
mod glue;
mod link;
mod objects;
mod snippet;
mod stubs;
mod unit;

pub use answers::build_for_calls;
pub use link::grammar_of;
pub use objects::{FOLDER, compile_ours, files_of};
pub use snippet::build_for_code;
pub use unit::without_files;
