//! Makes mutants of a program: copies with one small bug each, such as `<=` for `<`.
//!
//! It goes by tokens, so it serves any language. Some mutants do not compile; whoever runs them
//! weeds those out.

use crate::model::{
    Source,
    text::{is_match, pattern},
};
use crate::syntax;
use std::ops::Range;

/// Longer tokens come first, so that `->` or `<<` is never taken for an operator inside it.
const TOKENS: &str = concat!(
    r"->|=>|<<=?|>>=?|::<",                   // never changed
    r"|\*\*|//|\+\+|--|[<>=!+*/%-]=|&&|\|\|", // operators of two characters
    r"|[<>+*/%-]",                            // operators of one
    r"|!\b|\bnot ",                           // negations
    r"|\b\d+\.\d+\b|\w+",                     // numbers and words
);

/// The start of a type's parameters, as in `Vec<`, `::<` or `template <`.
const GENERICS: &str = r"(\b[A-Z]\w*|::|vector|template ?)<";

pub struct Mutant {
    /// The whole program, with the change.
    pub source: Source,
    /// The number of the changed line, from 1.
    pub line: usize,
    /// The line as it was, trimmed.
    pub before: String,
    /// The line with the change, trimmed.
    pub after: String,
}

/// Makes every mutant of the program's main file, in the order of its text.
pub fn mutants(source: &Source) -> Vec<Mutant> {
    let Some(tokens) = pattern(TOKENS) else {
        return Vec::new();
    };
    let text = source.text();
    // `code` is `text` with comments and strings blanked out, so offsets hold for both.
    let code = syntax::code(&source.language, &text);
    let mut mutants = Vec::new();
    for token in tokens.find_iter(&code) {
        let site = Site::new(&text, token.range());
        if site.is_noise(&code) {
            continue;
        }
        for replacement in replacements(token.as_str()) {
            mutants.push(site.mutant(source, &replacement));
        }
    }
    mutants
}

/// A token that may be changed, and the line that it is on. Both are ranges of the text.
struct Site<'a> {
    text: &'a str,
    token: Range<usize>,
    line: Range<usize>,
}

impl<'a> Site<'a> {
    fn new(text: &'a str, token: Range<usize>) -> Self {
        let start = match text[..token.start].rfind('\n') {
            Some(newline) => newline + 1,
            None => 0,
        };
        let end = match text[token.end..].find('\n') {
            Some(offset) => token.end + offset,
            None => text.len(),
        };
        let line = start..end;
        Site { text, token, line }
    }

    /// Whether the token is no part of the program's logic: it is in a directive such as
    /// `#include`, or it is a bracket of `Vec<i32>`.
    fn is_noise(&self, code: &str) -> bool {
        let line = &code[self.line.clone()];
        if line.trim_start().starts_with('#') {
            return true;
        }
        let is_angle = matches!(&code[self.token.clone()], "<" | ">");
        let is_spaced =
            code[..self.token.start].ends_with(' ') && code[self.token.end..].starts_with(' ');
        is_angle && !is_spaced && is_match(GENERICS, line)
    }

    fn mutant(&self, source: &Source, replacement: &str) -> Mutant {
        let left = &self.text[self.line.start..self.token.start];
        let right = &self.text[self.token.end..self.line.end];
        let changed_line = format!("{left}{replacement}{right}");
        let above = &self.text[..self.line.start];
        let below = &self.text[self.line.end..];
        Mutant {
            source: source.with_text(&format!("{above}{changed_line}{below}")),
            line: above.matches('\n').count() + 1,
            before: self.text[self.line.clone()].trim().into(),
            after: changed_line.trim().into(),
        }
    }
}

/// Lists what a token may be changed to. For most tokens the list is empty.
fn replacements(token: &str) -> Vec<String> {
    if let Ok(whole) = token.parse::<u64>() {
        let neighbours = [whole.checked_add(1), whole.checked_sub(1)];
        return neighbours.iter().flatten().map(u64::to_string).collect();
    }
    if token.contains('.')
        && let Ok(decimal) = token.parse::<f64>()
    {
        // `{:?}` keeps the `.0`, and with it the number's type.
        return vec![format!("{:?}", decimal + 1.0)];
    }
    slips_for(token).iter().map(|it| it.to_string()).collect()
}

/// Lists what a programmer might write by mistake in place of an operator or a word.
fn slips_for(token: &str) -> &'static [&'static str] {
    match token {
        "!" | "not " => &[""],
        "<" => &["<=", ">"],
        "<=" => &["<", ">="],
        ">" => &[">=", "<"],
        ">=" => &[">", "<="],
        "==" => &["!="],
        "!=" => &["=="],
        "+" => &["-"],
        "-" | "*" => &["+"],
        "/" | "//" | "%" | "**" => &["*"],
        "+=" => &["-="],
        "-=" | "*=" => &["+="],
        "++" => &["--"],
        "--" => &["++"],
        "&&" => &["||"],
        "||" => &["&&"],
        "and" => &["or"],
        "or" => &["and"],
        "true" => &["false"],
        "false" => &["true"],
        "True" => &["False"],
        "False" => &["True"],
        "min" => &["max"],
        "max" => &["min"],
        "all" => &["any"],
        "any" => &["all"],
        "max_by_key" => &["min_by_key"],
        "min_by_key" => &["max_by_key"],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::mutants;
    use crate::model::{Grammar, Language, Source};
    use std::sync::Arc;

    fn changed_lines(text: &str) -> Vec<String> {
        let rust = Arc::new(Language {
            extensions: vec!["rs".into()],
            grammar: Some(Grammar::Rust),
            ..Language::default()
        });
        let mutants = mutants(&Source::single(&rust, "main", text));
        mutants.into_iter().map(|mutant| mutant.after).collect()
    }

    #[test]
    fn each_mutant_has_one_change() {
        assert_eq!(changed_lines("a < 0"), ["a <= 0", "a > 0", "a < 1"]);
        assert_eq!(changed_lines("!f(1.0)"), ["f(1.0)", "!f(2.0)"]);
    }

    #[test]
    fn types_attributes_and_comments_are_left_alone() {
        let text = "#[repr(align(8))]\nfn f() -> Vec<u8> {} // a + 1\n";
        assert!(changed_lines(text).is_empty());
    }
}
