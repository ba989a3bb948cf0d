//! Finds the words of a text, where a word is a run of letters, digits and underscores.

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_a_word(c))
        .filter(|word| !word.is_empty())
}

/// Returns the word at the very end of the text, or `None` if it ends in anything else.
pub fn last_word(text: &str) -> Option<&str> {
    text.rsplit(|c| !is_in_a_word(c))
        .next()
        .filter(|word| !word.is_empty())
}

/// Whether the word is one of a list that is written with spaces between its items.
pub fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}

/// Whether `word` is in the text, and not only as part of a longer one.
pub fn has_word(text: &str, word: &str) -> bool {
    if word.is_empty() {
        return false;
    }
    text.match_indices(word).any(|(offset, _)| {
        let before = &text[..offset];
        let after = &text[offset + word.len()..];
        !before.ends_with(is_in_a_word) && !after.starts_with(is_in_a_word)
    })
}

/// Cuts the text to `max_chars` characters, and adds an ellipsis if that left any out.
pub fn shorten(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((offset, _)) => format!("{}…", &text[..offset]),
        None => text.into(),
    }
}
