//! Sets a wrong line of output beside the program's own strings.
//!
//! Many exercises choose between a few answers, such as `Yes` and `No`. The strings then tell a
//! wrong choice from an answer that the program cannot give at all.

use crate::engine::grade::attempt::Attempt;
use crate::engine::run::reference_of;
use crate::model::{
    Clue, Difference, Excerpt, Failure, Hint, Matching, Part, Site, Source,
    text::{pattern, shorten},
};
use crate::syntax::{Role, lexemes};
use itertools::Itertools;

/// What stands for something else in a string: a format, a field or an escape. Also its prefix.
const NOT_TEXT: &str = r#"%[-+#0-9.]*[hlL]*[a-zA-Z]|\{[^}]*\}|\\.|^[a-zA-Z]+["']"#;
const NUMBERS: &str = r"-?[0-9]+(?:[-., ]+[0-9]+)*";
const LONGEST_QUOTE: usize = 60;
/// The strings after these, as of a table of data, are not looked at.
const MOST_PHRASES: usize = 1000;

/// The strings of one program.
struct Phrases(Vec<Phrase>);

/// A string, reduced to its words.
struct Phrase {
    words: String,
    site: Site,
}

pub fn clue_from_texts(failure: &Failure, attempt: &Attempt) -> Option<Clue> {
    let difference = failure.differences.first()?;
    // Only where all of the text counts does its first difference tell of a choice.
    if difference.matching != Matching::Text || difference.part == Part::Checked {
        return None;
    }
    let expected_line = differing_line(&difference.expected);
    let wanted = words_of(&expected_line);
    let given = words_of(&differing_line(&difference.actual));
    if wanted.is_empty() || wanted == given || is_out_of_step(difference, &given) {
        return None;
    }
    let own = Phrases::of(&attempt.source);
    // The numbers of the line are worked out, or typed, and so are in no string.
    let expected = pattern(NUMBERS)?.replace_all(expected_line.trim(), "…");
    let expected = shorten(&expected, LONGEST_QUOTE);
    if failure.hint == Some(Hint::NoOutput) && own.has(&wanted) {
        return Some(own.clue(Hint::NotReached { expected }, &wanted));
    }
    if !own.has(&given) {
        let other = given
            .strip_prefix(&wanted)
            .or(given.strip_suffix(&wanted))?
            .trim();
        return own.has(other).then(|| own.clue(Hint::TwoAnswers, other));
    }
    if own.has(&wanted) {
        return Some(own.clue(Hint::WrongBranch { expected }, &given));
    }
    // Only the reference can tell that the answer is a fixed text, and is not worked out.
    let reference = reference_of(attempt.exercise).ok()??;
    let is_lacking = Phrases::of(&reference).has(&wanted) && !own.could_compose(&wanted);
    is_lacking.then(|| own.clue(Hint::NeverWritten { expected }, &given))
}

/// Whether the line given is one that is expected elsewhere, as after a loop that ends too soon.
fn is_out_of_step(difference: &Difference, given: &str) -> bool {
    let expected = difference.expected.text.text();
    let actual = difference.actual.text.text();
    let is_expected = expected.lines().any(|line| words_of(line) == given);
    !given.is_empty() && is_expected && expected.lines().count() != actual.lines().count()
}

impl Phrases {
    fn of(source: &Source) -> Phrases {
        let mut paths = Vec::from_iter(source.files.keys());
        paths.retain(|path| source.language.owns(path));
        let phrases = paths
            .into_iter()
            .filter_map(|path| phrases_in(source, path));
        Phrases(phrases.flatten().collect())
    }

    fn has(&self, words: &str) -> bool {
        self.0.iter().any(|phrase| phrase.words == words)
    }

    /// Whether a text starts and ends with strings of the program, which may print it in parts.
    fn could_compose(&self, words: &str) -> bool {
        let mut phrases = self.0.iter();
        phrases.clone().any(|it| words.starts_with(&it.words))
            && phrases.any(|it| words.ends_with(&it.words))
    }

    /// Points the hint at the string with these words, if there is just one.
    fn clue(&self, hint: Hint, words: &str) -> Clue {
        let saying = self.0.iter().filter(|phrase| phrase.words == words);
        let site = saying.exactly_one().ok().map(|phrase| phrase.site.clone());
        Clue { hint, site }
    }
}

fn phrases_in(source: &Source, path: &str) -> Option<Vec<Phrase>> {
    let not_text = pattern(NOT_TEXT)?;
    let text = source.files.get(path)?.text();
    let mut strings = lexemes(source.language.grammar?, &text);
    strings.retain(|lexeme| lexeme.role == Role::Text);
    let mut phrases = Vec::new();
    for string in strings.iter().take(MOST_PHRASES) {
        let words = words_of(&not_text.replace_all(string.text, " "));
        if !words.is_empty() {
            let site = Site::at(source, path, string.line)?;
            phrases.push(Phrase { words, site });
        }
    }
    Some(phrases)
}

fn differing_line(excerpt: &Excerpt) -> String {
    let before = excerpt.text.get(..excerpt.at).unwrap_or_default();
    let index = before.iter().filter(|&&byte| byte == b'\n').count();
    excerpt.text.text().lines().nth(index).unwrap_or("").into()
}

fn words_of(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| !word.is_empty()).join(" ")
}
