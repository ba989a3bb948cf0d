//! Turns a Jupyter notebook into a plain script.
//!
//! `script` joins the code cells, and acts on a `%%magic` that governs a whole cell. `cell` goes
//! through the lines of one, and `command` tells which of those are IPython's and not Python's.
//! A command that matters to the program becomes a call of `get_ipython()`, which the run provides.

mod cell;
mod command;
mod first_release;
mod script;

pub use cell::to_python;
pub use first_release::without_commands;
pub use script::NotebookScript;
