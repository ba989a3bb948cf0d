//! A source file's bytes as the text that is built.

use super::notebook;
use crate::model::{
    Language, extension, stem,
    text::{clean, pattern},
};
use std::sync::Arc;

/// Notepad adds `.txt` behind the real ending.
pub fn without_txt(path: &str) -> &str {
    if extension(path) == "txt" && stem(path).contains('.') {
        &path[..path.len() - 4]
    } else {
        path
    }
}

pub fn language_of<'a>(path: &str, languages: &'a [Arc<Language>]) -> Option<&'a Arc<Language>> {
    let ending = extension(without_txt(path));
    languages
        .iter()
        .find(|language| language.extensions.contains(&ending))
}

pub fn is_notebook(path: &str, text: &str) -> bool {
    extension(without_txt(path)) == "ipynb"
        || (text.starts_with('{') && text.contains("\"nbformat\""))
}

/// UTF-8 with LF; of a notebook, its code.
pub fn source_text(path: &str, data: &[u8]) -> String {
    let text = clean(data);
    if is_notebook(path, &text) {
        return notebook::convert(&text).map_or(text, |script| script.text);
    }
    // Python would otherwise read the now UTF-8 text in the encoding that it used to have.
    if text.contains("coding")
        && let Some(declaration) = pattern(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
    {
        return declaration.replace(&text, "${1}utf-8").into();
    }
    text
}
