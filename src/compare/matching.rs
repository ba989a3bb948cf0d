//! Compares an output as `compare_by` asks, and shows just what was compared.

use super::{
    excerpt::{Marked, difference},
    letters::{letters, spelt},
    numerals::is_same_number,
    text::{Offsets, first_difference},
    tokens::first_different_token,
};
use crate::model::{Difference, Ignore, Matching, Part, Tolerance, text::numerals};
use regex::bytes::RegexBuilder;

/// What a diff of tokens leaves unmarked.
const LAYOUT: [Ignore; 3] = [Ignore::Spacing, Ignore::TrailingSpace, Ignore::BlankLines];

/// Two outputs, and what does not count between them.
struct Pair<'a> {
    expected: &'a [u8],
    actual: &'a [u8],
    tolerance: &'a Tolerance,
}

/// Returns how the actual output falls short, or `None` if it matches.
pub fn unmatched(
    expected: &[u8],
    actual: &[u8],
    matching: Matching,
    tolerance: &Tolerance,
) -> Option<Difference> {
    let pair = Pair {
        expected,
        actual,
        tolerance,
    };
    let difference = match matching {
        Matching::Text => pair.by_text(),
        Matching::Tokens | Matching::TokensAndSpaces => pair.by_tokens(matching),
        Matching::Numbers | Matching::FinalNumbers => pair.by_numbers(matching),
        Matching::FinalWords => pair.by_final_words(),
        Matching::Ending => pair.by_ending(),
        Matching::Substring => pair.by_substring(),
        Matching::Regex => pair.by_regex(),
    }?;
    Some(Difference {
        matching,
        ..difference
    })
}

impl Pair<'_> {
    fn by_text(&self) -> Option<Difference> {
        let offsets = first_difference(self.expected, self.actual, self.tolerance)?;
        Some(self.marked_at(offsets))
    }

    fn by_tokens(&self, matching: Matching) -> Option<Difference> {
        let offsets = first_different_token(self.expected, self.actual, matching, self.tolerance)?;
        let mut difference = self.marked_at(offsets);
        if matching == Matching::Tokens {
            difference.tolerance = self.tolerance.and(&LAYOUT);
        }
        Some(difference)
    }

    fn by_numbers(&self, matching: Matching) -> Option<Difference> {
        let expected = self.normalised(self.expected);
        let actual = self.normalised(self.actual);
        let wanted = numerals(&expected);
        let given = numerals(&actual);
        let count = match matching {
            Matching::FinalNumbers => wanted.len(),
            _ => given.len(),
        };
        items_apart(&wanted, last(count, &given), |one, other| {
            is_same_number(one, other, self.tolerance)
        })
    }

    fn by_final_words(&self) -> Option<Difference> {
        let expected = self.normalised(self.expected);
        let actual = self.normalised(self.actual);
        let wanted = words(&expected);
        let given = words(&actual);
        items_apart(&wanted, last(wanted.len(), &given), |one, other| {
            one == other
        })
    }

    fn by_ending(&self) -> Option<Difference> {
        let length = letters(self.expected, self.tolerance).len();
        let given = letters(self.actual, self.tolerance);
        let start = match last(length, &given).first() {
            Some(first) => first.offset as usize,
            None => self.actual.len(),
        };
        let ending = Pair {
            actual: &self.actual[start..],
            ..*self
        };
        Some(Difference {
            part: Part::Picked,
            ..ending.by_text()?
        })
    }

    fn by_substring(&self) -> Option<Difference> {
        let expected = self.normalised(self.expected);
        let actual = self.normalised(self.actual);
        let is_there =
            String::from_utf8_lossy(&actual).contains(&*String::from_utf8_lossy(&expected));
        (!is_there).then(|| self.marked_at(Offsets::default()))
    }

    fn by_regex(&self) -> Option<Difference> {
        let ignores_case =
            self.tolerance.ignores(Ignore::Case) || self.tolerance.ignores(Ignore::AsciiCase);
        let pattern = RegexBuilder::new(&String::from_utf8_lossy(self.expected))
            .case_insensitive(ignores_case)
            .build();
        // The pack's reader has refused any pattern that is not valid.
        let is_there = pattern.is_ok_and(|it| it.is_match(&self.normalised(self.actual)));
        (!is_there).then(|| self.marked_at(Offsets::default()))
    }

    fn normalised(&self, output: &[u8]) -> Vec<u8> {
        spelt(&letters(output, self.tolerance))
    }

    fn marked_at(&self, offsets: Offsets) -> Difference {
        difference(
            Part::Stdout,
            &Marked::plain(self.expected, offsets.expected),
            &Marked::plain(self.actual, offsets.actual),
            self.tolerance,
        )
    }
}

/// A word is a run of letters and digits. Whatever is not ASCII counts as a letter.
fn words(output: &[u8]) -> Vec<&[u8]> {
    let runs = output.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    runs.filter(|run| !run.is_empty()).collect()
}

fn last<T>(count: usize, items: &[T]) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}

/// Returns the difference of two lists, each written on one line, or `None` if their items agree.
fn items_apart<'a>(
    expected: &[&'a [u8]],
    actual: &[&'a [u8]],
    is_same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    let pairs = expected.iter().zip(actual);
    let agreeing = pairs.take_while(|(one, other)| is_same(one, other)).count();
    if agreeing == expected.len() && agreeing == actual.len() {
        return None;
    }
    // An item that is close enough is shown as it was printed, so that the diff does not mark it.
    let mut shown = expected.to_vec();
    for (wanted, given) in shown.iter_mut().zip(actual) {
        if is_same(wanted, given) {
            *wanted = given;
        }
    }
    Some(difference(
        Part::Picked,
        &on_one_line(&shown, agreeing),
        &on_one_line(actual, agreeing),
        &Tolerance::default(),
    ))
}

fn on_one_line(items: &[&[u8]], marked: usize) -> Marked {
    let mut line = items.join(&b' ');
    let before: usize = items[..marked].iter().map(|item| item.len() + 1).sum();
    let offset = before.min(line.len());
    if !line.is_empty() {
        line.push(b'\n');
    }
    Marked::plain(&line, offset)
}

#[cfg(test)]
mod tests {
    use super::unmatched;
    use crate::model::{Ignore, Matching, Tolerance};

    fn matches(matching: Matching, expected: &str, actual: &str) -> bool {
        let tolerance = Tolerance::default().and(&[Ignore::AsciiCase, Ignore::FinalNewline]);
        unmatched(expected.as_bytes(), actual.as_bytes(), matching, &tolerance).is_none()
    }

    #[test]
    fn numbers_are_counted_unless_only_the_final_ones_are_wanted() {
        assert!(matches(Matching::Numbers, "3 4", "x=3, y=4\n"));
        assert!(!matches(Matching::Numbers, "3 4", "Point 1: x=3, y=4\n"));
        assert!(matches(
            Matching::FinalNumbers,
            "3 4",
            "Point 1: x=3, y=4\n"
        ));
        assert!(!matches(Matching::FinalNumbers, "3 4", "4"));
    }

    #[test]
    fn a_diff_marks_only_the_numbers_that_are_wrong() {
        let exact = Tolerance::default();
        let difference = unmatched(b"1.50 4", b"x=1.5, y=5", Matching::Numbers, &exact).unwrap();
        assert_eq!(difference.expected.text.text(), "1.5 4\n");
        assert_eq!(difference.actual.text.text(), "1.5 5\n");
    }

    #[test]
    fn final_words_are_whole_words() {
        assert!(matches(Matching::FinalWords, "é par", "Número? 4 é PAR!\n"));
        assert!(!matches(Matching::FinalWords, "par", "impar"));
        assert!(!matches(Matching::FinalWords, "não", "NÃO"));
    }

    #[test]
    fn an_ending_a_substring_and_a_pattern_leave_the_rest_free() {
        assert!(matches(Matching::Ending, "par", "impar\n"));
        assert!(!matches(Matching::Ending, "par", "par\n\n"));
        assert!(matches(Matching::Substring, "Sum: 5\n", "the sum: 5 it is"));
        assert!(!matches(Matching::Substring, "Sum: 5", "Sum 5"));
        assert!(matches(Matching::Regex, r"Sum\D+5$", "the SUM is 5\n"));
        assert!(!matches(Matching::Regex, r"Sum\D+5$", "the sum is 55\n"));
    }
}
