//! Text as Windows takes it: UTF-16, with a command as one line and the variables as one block.

use std::{collections::BTreeMap, ffi::OsStr, os::windows::ffi::OsStrExt};

/// Encodes a text, and ends it in NUL.
pub fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// Joins words so that a program's C library splits them into the same words again.
pub fn command_line(words: &[String]) -> Vec<u16> {
    let quoted_words: Vec<String> = words.iter().map(|word| quoted(word)).collect();
    wide(quoted_words.join(" "))
}

/// Quotes any word that is not plain, since some programs would expand a `*` by themselves.
fn quoted(word: &str) -> String {
    if !word.is_empty() && !word.contains([' ', '\t', '\n', '"', '\'', '*', '?']) {
        return word.into();
    }
    let mut text = String::from('"');
    // Backslashes are doubled only where a quote follows them.
    let mut backslashes = 0;
    for c in word.chars() {
        if c == '"' {
            text += &"\\".repeat(backslashes + 1);
        }
        backslashes = if c == '\\' { backslashes + 1 } else { 0 };
        text.push(c);
    }
    text += &"\\".repeat(backslashes);
    text + "\""
}

/// Lays out the variables, sorted and each name once, whatever its case.
pub fn environment_block(variables: &[(String, String)]) -> Vec<u16> {
    let mut by_name = BTreeMap::new();
    for (name, value) in variables {
        by_name.insert(name.to_uppercase(), format!("{name}={value}"));
    }
    by_name.values().flat_map(wide).chain([0]).collect()
}
