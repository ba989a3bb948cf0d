//! What the ending of a file's name says about it.

use crate::model::{Language, lowercase_extension, stem};
use std::sync::Arc;

/// Drops the `.txt` that Notepad adds behind the real ending, as in `sum.py.txt`.
pub fn without_txt(path: &str) -> &str {
    if lowercase_extension(path) == "txt" && stem(path).contains('.') {
        return &path[..path.len() - ".txt".len()];
    }
    path
}

/// Finds the first language whose programs can have this path's ending. A header has none.
pub fn language_of<'a>(path: &str, languages: &'a [Arc<Language>]) -> Option<&'a Arc<Language>> {
    let ending = lowercase_extension(without_txt(path));
    languages
        .iter()
        .find(|language| language.extensions.contains(&ending))
}

pub fn has_notebook_ending(path: &str) -> bool {
    lowercase_extension(path) == "ipynb"
}

#[cfg(test)]
mod tests {
    use super::without_txt;

    #[test]
    fn txt_is_dropped_only_behind_another_ending() {
        assert_eq!(without_txt("sum.py.TXT"), "sum.py");
        assert_eq!(without_txt("v1.0/notes.txt"), "v1.0/notes.txt");
    }
}
