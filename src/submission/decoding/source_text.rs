//! A source file's bytes as the text that is built.

use super::endings::{has_notebook_ending, without_txt};
use crate::model::text::clean;
use crate::submission::notebooks::NotebookScript;
use crate::syntax::python::declaring_utf8;

/// Decodes a source to UTF-8 with LF line ends. A notebook gives the code of its cells.
pub fn source_text(path: &str, data: &[u8]) -> String {
    let text = clean(data);
    if !is_notebook(path, &text) {
        return declaring_utf8(text);
    }
    match NotebookScript::convert(&text) {
        Ok(script) => script.text,
        // A broken notebook is reported later, and only if it is chosen as the program.
        Err(_) => text,
    }
}

/// Whether a file is a notebook, by its ending or by its content. Students rename a notebook to
/// `.py` when asked for a script.
pub fn is_notebook(path: &str, text: &str) -> bool {
    let looks_like_one = text.starts_with('{') && text.contains("\"nbformat\"");
    has_notebook_ending(without_txt(path)) || looks_like_one
}
