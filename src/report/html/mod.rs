//! One self-contained HTML page, for a class or for one student.
//!
//! All the markup is in `templates/`, and the Rust files only gather what each template shows.
//! `document` is the frame. It holds either one student's `fragment`s, or a class's `overview` and
//! its table of `students`.

mod document;
mod fragment;
mod markup;
mod overview;
mod score_cell;
mod students;

pub use document::render;
