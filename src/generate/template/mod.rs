//! The texts of a drawn case are Jinja templates, whose only chance is the case's own draws.

mod functions;
mod py_filter;
mod render;

pub use render::{GENERATED, TemplateError, render};
