//! Self-contained HTML pages: a class's, which `gabarito mark` also serves, and one student's own.
//!
//! All the markup is in `templates/`, and the Rust files only gather what each template shows.
//! `document` is the frame. A class has an `overview`, a table of `students`, its `mistakes` and its
//! `similar` work.
//! Each student has a `desk`: a `listing` of their code, beside the `rubric` and the `blocks` that
//! explain it. `scripts/` make the page move and save, and `styles/` draw it.

mod assets;
mod audience;
mod blocks;
mod class;
mod desk;
mod document;
mod listing;
mod live;
mod markup;
mod mistakes;
mod overview;
mod roll;
mod rubric;
mod score_cell;
mod shared;
mod similar;
mod students;

pub use document::{render, similar_page, student_page};
pub use live::LivePage;
pub use roll::Roll;
