//! All that a person or a course platform is shown, as functions of finished results.
//!
//! `words` has the sentences of each language. `text` lays them out as a [`Page`] of styled lines,
//! for a terminal. `formats` and `html` put those pages, with the scores, into each kind of file.
//! Nothing here prints.

pub mod authoring;
mod format;
mod formats;

mod html;
pub mod similar;
mod text;
mod view;
pub mod warnings;
mod words;

pub use format::{Format, render};
pub use formats::{json, moodle::moodle_comment};
pub use html::{LivePage, Roll, similar_page, student_page};
pub use text::{diff, errors, feedback, statement, terminal};
pub use text::{line::Line, page::Page, terminal::handout, tone::Tone};
pub use view::View;
pub use words::Words;
pub(crate) use words::say;
