//! Tells the code of a file from its comments and strings, for whoever searches or edits it.

use super::tree::Parsed;
use crate::model::{Grammar, Language, text::pattern};
use std::ops::Range;

/// Matches single-quoted strings, for a language in which `#` starts a comment.
const NON_CODE_AS_IN_PYTHON: &str = r"'''.*?'''|'(?:\\.|[^'\\\n])*'";
/// Matches block comments and single-quoted characters, for any other language.
const NON_CODE_AS_IN_C: &str = r"/\*.*?\*/|'(?:\\.|[^'\\])'";
const DOUBLE_QUOTED: &str = r#"""".*?"""|"(?:\\.|[^"\\])*""#;

/// Returns the text with its comments and strings turned into spaces. Byte offsets and line breaks
/// stay as they were.
pub fn code(language: &Language, text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for range in comments_and_strings(language, text) {
        for byte in &mut bytes[range] {
            if *byte != b'\n' {
                *byte = b' ';
            }
        }
    }
    String::from_utf8_lossy(&bytes).into()
}

fn comments_and_strings(language: &Language, text: &str) -> Vec<Range<usize>> {
    if let Some(grammar) = language.grammar
        && let Some(parsed) = Parsed::new(grammar, text)
    {
        return parsed.comments_and_strings();
    }
    likely_comments_and_strings(language, text)
}

/// Guesses where the comments and strings are, knowing only how a line comment starts. This serves
/// a pack's own language, and a text that its grammar gave up on.
fn likely_comments_and_strings(language: &Language, text: &str) -> Vec<Range<usize>> {
    let comment = regex::escape(language.comment.as_deref().unwrap_or("//"));
    let others = if comment.contains('#') {
        NON_CODE_AS_IN_PYTHON
    } else {
        NON_CODE_AS_IN_C
    };
    let Some(non_code) = pattern(&format!(r"(?s){comment}[^\n]*|{DOUBLE_QUOTED}|{others}")) else {
        return Vec::new();
    };
    non_code
        .find_iter(text)
        .map(|found| found.range())
        .collect()
}

/// Finds the byte ranges at which a text has this keyword or name, outside comments and strings.
pub fn places_of(grammar: Grammar, text: &str, word: &str) -> Vec<Range<usize>> {
    let Some(parsed) = Parsed::new(grammar, text) else {
        return Vec::new();
    };
    let mut places = Vec::new();
    for node in parsed.nodes() {
        let is_token = node.child_count() == 0;
        if is_token && !node.kind().contains("string") && parsed.text(node) == word {
            places.push(node.byte_range());
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::{code, places_of};
    use crate::model::{Grammar, Language};

    #[test]
    fn a_language_with_no_grammar_has_its_comments_and_strings_guessed() {
        let shell = Language {
            comment: Some("#".into()),
            ..Language::default()
        };
        assert_eq!(code(&shell, "a 'b' \"c\" # d\ne"), "a            \ne");
    }

    #[test]
    fn a_name_in_a_comment_or_a_string_has_no_place() {
        let text = "/* main */ char *s = \"main\"; int main() {}";
        let places = places_of(Grammar::C, text, "main");
        assert_eq!(places.len(), 1);
        assert_eq!(&text[places[0].start..], "main() {}");
    }
}
