//! Checks on the value of a single key.
//!
//! Each reports what is wrong at that key, and lets the caller go on to find further mistakes.

use crate::model::{Files, Mistake, is_inside};
use crate::reader::{Document, Spans, unknown_name};
use regex::bytes::Regex;
use std::{
    fmt::Display,
    ops::{Range, RangeInclusive},
};

const MAX_ID_BYTES: usize = 80;

/// Whether the text can name an exercise, a criterion or a case. Ids become the names of files.
pub fn is_id(id: &str) -> bool {
    id.len() <= MAX_ID_BYTES
        && id.starts_with(char::is_alphanumeric)
        && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

/// Returns a table's `id`, and reports one that is missing or malformed. A missing id comes back
/// empty, so that checking can go on.
pub fn required_id(id: Option<&str>, spans: &Spans, document: &mut Document) -> String {
    if !spans.has("id") {
        let mistake = Mistake::new("`id` is missing").help("add id = \"some-name\"");
        document.report(spans.of("id"), mistake);
    }
    if let Some(id) = id
        && !is_id(id)
    {
        let mistake = Mistake::new(format!("`{id}` cannot be an id"))
            .help("use letters, digits, `-` and `_`");
        document.report(spans.of("id"), mistake);
    }
    id.unwrap_or_default().into()
}

pub fn check_range<T: PartialOrd + Display>(
    key: &str,
    value: Option<T>,
    allowed: RangeInclusive<T>,
    spans: &Spans,
    document: &mut Document,
) {
    if value.is_some_and(|value| !allowed.contains(&value)) {
        let help = format!("use {} to {}", allowed.start(), allowed.end());
        let mistake = Mistake::new(format!("`{key}` is out of range")).help(help);
        document.report(spans.of(key), mistake);
    }
}

/// Compiles an author's regular expression. If it is not valid, reports that and returns `None`.
pub fn compile_pattern(
    pattern: &str,
    span: Range<usize>,
    document: &mut Document,
) -> Option<Regex> {
    let error = match Regex::new(pattern) {
        Ok(regex) => return Some(regex),
        Err(error) => error.to_string(),
    };
    // The lines before the last only repeat the pattern.
    let cause = error.lines().last().unwrap_or("").replace("error: ", "");
    let mistake = Mistake::new("this is not a valid pattern").help(cause);
    document.report(span, mistake);
    None
}

/// Reports `path` if it is not among `files`, which are the content of the folder called `folder`.
pub fn check_exists(
    path: &str,
    folder: &str,
    files: &Files,
    span: Range<usize>,
    document: &mut Document,
) {
    if files.contains_key(path) {
        return;
    }
    let paths = files.keys().map(String::as_str);
    let authors_own = paths.filter(|path| !path.starts_with("kit/"));
    let message = format!("there is no {folder}/{path}");
    document.report(span, unknown_name(message, path, authors_own));
}

/// Reports each name that cannot be that of a file in a program's working directory: one that is
/// hidden, or leads out of it.
pub fn check_file_names<'a>(
    names: impl IntoIterator<Item = &'a String>,
    span: Range<usize>,
    document: &mut Document,
) {
    for name in names {
        let is_hidden = name.split('/').any(|part| part.starts_with('.'));
        if is_hidden || !is_inside(name) {
            let message = format!("`{name}` is not a plain name in the working directory");
            let help = "use a relative path with no part that starts with a dot";
            document.report(span.clone(), Mistake::new(message).help(help));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::is_id;

    #[test]
    fn an_id_is_a_plain_word_in_any_alphabet() {
        assert!(is_id("média_2-b"));
        for other in ["", "-a", "a b", "a.b", "a/b", &"a".repeat(81)] {
            assert!(!is_id(other), "{other}");
        }
    }
}
