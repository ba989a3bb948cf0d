//! Python: a file's outline, literals and docstrings, and the questions that notebooks and a last
//! `input()` raise.

mod cells;
mod docstrings;
mod encoding;
mod globals;
mod literals;
mod outline;
mod pause;
mod statements;

pub use cells::{is_unfinished, plain_statements};
pub use docstrings::{Docstring, docstrings, is_python_2};
pub use encoding::declaring_utf8;
pub use globals::{Import, global_names, imports};
pub use literals::assigned_literal;
pub(super) use outline::outline;
pub use pause::final_pause;
