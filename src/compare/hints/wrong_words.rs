//! Hints for an output that is read as a series of numbers, words and signs.

use super::{
    items::for_wrong_items,
    quantities::{NumberPair, for_garbage, for_wrong_numbers},
};
use crate::model::{
    Hint,
    text::{pattern, shorten},
};
use itertools::Itertools;

const TOKEN: &str = r"-?[0-9]+(?:\.[0-9]+)?|\p{L}+|\S";
/// What C, Python and Java print for a result that is no number.
const NOT_NUMBERS: [&str; 4] = ["nan", "inf", "NaN", "Infinity"];
const LONGEST_QUOTE: usize = 40;
/// The likeness, from 0 to 1, above which one word is a misspelling of another.
const MISSPELT: f64 = 0.7;
/// No hint is sought in a longer output.
const MOST_TOKENS: usize = 20_000;

/// An output's tokens: all in order, and then by their kind.
struct Tokens<'a> {
    all: Vec<&'a str>,
    numbers: Vec<&'a str>,
    words: Vec<&'a str>,
}

impl<'a> Tokens<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let token = pattern(TOKEN)?;
        let found = token.find_iter(text).take(MOST_TOKENS);
        let all = Vec::from_iter(found.map(|it| it.as_str()));
        (all.len() < MOST_TOKENS).then(|| Tokens {
            numbers: all.iter().copied().filter(|it| is_number(it)).collect(),
            words: all.iter().copied().filter(|it| is_word(it)).collect(),
            all,
        })
    }

    fn without_signs(&self) -> impl Iterator<Item = &&'a str> {
        self.all.iter().filter(|it| is_number(it) || is_word(it))
    }
}

fn is_number(token: &str) -> bool {
    token.ends_with(|c: char| c.is_ascii_digit())
}

fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

/// Whether the output is the expected one, less the white space between some of its numbers.
pub fn has_numbers_run_together(expected: &str, actual: &str) -> bool {
    let mut rest = expected.trim().chars();
    let has_only_lost_some = actual.trim().chars().all(|c| rest.any(|other| other == c));
    let (Some(expected), Some(actual)) = (Tokens::of(expected), Tokens::of(actual)) else {
        return false;
    };
    let has_fewer = actual.numbers.len() < expected.numbers.len();
    has_only_lost_some && has_fewer && actual.all.concat() == expected.all.concat()
}

/// Returns a hint if the two outputs differ in their numbers alone, or in their words or signs.
pub fn for_wrong_words(expected: &str, actual: &str) -> Option<Hint> {
    let expected = Tokens::of(expected)?;
    let actual = Tokens::of(actual)?;
    let mut strange = actual
        .words
        .iter()
        .filter(|it| !expected.words.contains(it));
    if let Some(word) = strange.find(|it| NOT_NUMBERS.contains(it)) {
        let word = word.to_string();
        return Some(Hint::NotANumber { word });
    }
    if expected.without_signs().eq(actual.without_signs()) {
        return for_wrong_signs(&expected, &actual);
    }
    if expected.numbers == actual.numbers {
        return for_wrong_wording(&expected, &actual);
    }
    if expected.words != actual.words {
        return None;
    }
    for_wrong_items(&owned(&expected.numbers), &owned(&actual.numbers))
        .or_else(|| for_numbers_in_place(&expected.numbers, &actual.numbers))
}

fn for_wrong_signs(expected: &Tokens, actual: &Tokens) -> Option<Hint> {
    // In a drawing the signs are the answer, and no punctuation.
    let is_a_drawing = expected.without_signs().count() * 3 < expected.all.len();
    (!is_a_drawing && expected.all != actual.all).then_some(Hint::Punctuation)
}

fn for_wrong_wording(expected: &Tokens, actual: &Tokens) -> Option<Hint> {
    if let ([wanted], [given]) = (&expected.all[..], &actual.all[..]) {
        return for_wrong_letters(wanted, given);
    }
    if let Some(hint) = for_misspelling(&expected.words, &actual.words) {
        return Some(hint);
    }
    if !expected.numbers.is_empty() && actual.words.is_empty() {
        return Some(Hint::OnlyNumbers);
    }
    let order = for_wrong_items(&owned(&expected.words), &owned(&actual.words));
    order.filter(|hint| matches!(hint, Hint::Reversed | Hint::Reordered))
}

/// Describes a word that is made of the expected one's letters.
pub fn for_wrong_letters(expected: &str, actual: &str) -> Option<Hint> {
    let wanted = Vec::from_iter(expected.chars().map(String::from));
    let given = Vec::from_iter(actual.chars().map(String::from));
    match for_wrong_items(&wanted, &given)? {
        order @ (Hint::Reversed | Hint::Reordered) => Some(order),
        // Any other letters may be in common by chance.
        _ if actual.is_empty() || expected.is_empty() => None,
        _ => match (expected.strip_prefix(actual), actual.strip_prefix(expected)) {
            (Some(rest), _) => Some(Hint::MissingAtTheEnd { items: quote(rest) }),
            (_, Some(rest)) => Some(Hint::ExtraItems { items: quote(rest) }),
            _ => None,
        },
    }
}

fn for_misspelling(expected: &[&str], actual: &[&str]) -> Option<Hint> {
    if expected.len() != actual.len() {
        return None;
    }
    let differing = expected.iter().zip(actual).filter(|(a, b)| a != b);
    let (wanted, given) = differing.dedup().exactly_one().ok()?;
    // `valid` and `invalid` are different answers.
    let is_an_opposite = wanted.ends_with(given) || given.ends_with(wanted);
    let likeness = strsim::normalized_damerau_levenshtein(&quote(wanted), &quote(given));
    (likeness > MISSPELT && !is_an_opposite).then(|| Hint::Misspelt {
        expected: quote(wanted),
        actual: quote(given),
    })
}

fn for_numbers_in_place(expected: &[&str], actual: &[&str]) -> Option<Hint> {
    if expected.len() != actual.len() {
        return None;
    }
    if let Some(garbage) = for_garbage(expected, actual) {
        return Some(garbage);
    }
    let pairs = expected.iter().zip(actual);
    let pairs = pairs.map(|(expected, actual)| NumberPair { expected, actual });
    for_wrong_numbers(&Vec::from_iter(pairs))
}

fn owned(tokens: &[&str]) -> Vec<String> {
    tokens.iter().map(|token| token.to_string()).collect()
}

fn quote(text: &str) -> String {
    shorten(text, LONGEST_QUOTE)
}

#[cfg(test)]
mod tests {
    use super::{Hint, for_wrong_words, has_numbers_run_together};

    #[test]
    fn signs_are_punctuation_except_in_a_drawing() {
        assert_eq!(for_wrong_words("(1,2)", "1,2"), Some(Hint::Punctuation));
        assert_eq!(for_wrong_words("*\n**\n", "*\n"), None);
    }

    #[test]
    fn the_opposite_answer_is_no_misspelling_and_no_extra_word() {
        assert_eq!(for_wrong_words("It is valid", "It is invalid"), None);
        assert_eq!(for_wrong_words("Leap Year", "Not Leap Year"), None);
        let hint = for_wrong_words("Right Triangle", "Right Traingle");
        assert!(matches!(hint, Some(Hint::Misspelt { .. })));
    }

    #[test]
    fn numbers_are_described_only_where_the_words_agree() {
        assert_eq!(for_wrong_words("sum 4", "sum 5"), Some(Hint::OneTooHigh));
        assert_eq!(for_wrong_words("sum 4", "error 5"), None);
        assert_eq!(for_wrong_words("1 2 3", "3 2 1"), Some(Hint::Reversed));
    }

    #[test]
    fn numbers_run_together_keep_their_digits() {
        assert!(has_numbers_run_together("2 -3 2", "2-32"));
        assert!(!has_numbers_run_together("12", "1 2"));
        assert!(!has_numbers_run_together("2*\n*1", "21"));
        assert!(!has_numbers_run_together("11\n1 1\n11", "111\n111"));
    }
}
