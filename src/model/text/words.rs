//! Finds the words of a text, where a word is a run of letters, digits and underscores.

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_a_word(c))
        .filter(|word| !word.is_empty())
}

/// The word that the text ends in.
pub fn last_word(text: &str) -> Option<&str> {
    text.rsplit(|c| !is_in_a_word(c))
        .next()
        .filter(|word| !word.is_empty())
}

/// Whether `word` is in the text, and not only as part of a longer one.
pub fn has_word(text: &str, word: &str) -> bool {
    if word.is_empty() {
        return false;
    }
    text.match_indices(word).any(|(at, _)| {
        let before = &text[..at];
        let after = &text[at + word.len()..];
        !before.ends_with(is_in_a_word) && !after.starts_with(is_in_a_word)
    })
}

/// At most `most` characters, with an ellipsis if that cut any.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.into(),
    }
}
