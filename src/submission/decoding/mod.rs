//! Tells which language a file is in, and turns its bytes into the text that is built.

mod endings;
mod online_text;
mod source_text;
mod unnamed;

pub use endings::{has_notebook_ending, language_of, without_txt};
pub use online_text::{ONLINE_TEXT, text_of_page};
pub use source_text::{is_notebook, source_text};
pub use unnamed::recognise_programs;
