//! Compares two outputs token by token, as the default validator of Kattis does.

use super::{
    letters::{Letter, letters, spelt},
    text::Offsets,
};
use crate::model::{Matching, Tolerance};

/// Returns the byte of each output at which the first token that differs starts.
pub fn first_different_token(
    expected: &[u8],
    actual: &[u8],
    matching: Matching,
    tolerance: &Tolerance,
) -> Option<Offsets> {
    let expected_letters = letters(expected, tolerance);
    let actual_letters = letters(actual, tolerance);
    let mut wanted = tokens(&expected_letters, matching);
    let mut given = tokens(&actual_letters, matching);
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some(one), Some(other)) if is_same(&spelt(one), &spelt(other), tolerance) => {}
            (one, other) => {
                return Some(Offsets {
                    expected: start_of(one, expected),
                    actual: start_of(other, actual),
                });
            }
        }
    }
}

/// Where spaces count, each run of them is a token too.
fn tokens(letters: &[Letter], matching: Matching) -> impl Iterator<Item = &[Letter]> {
    let runs = letters.chunk_by(|one, next| is_space(one) == is_space(next));
    runs.filter(move |run| matching == Matching::TokensAndSpaces || !is_space(&run[0]))
}

fn is_space(letter: &Letter) -> bool {
    letter.is(|c| c.is_ascii() && c.is_whitespace())
}

fn start_of(token: Option<&[Letter]>, output: &[u8]) -> usize {
    token.map_or(output.trim_ascii_end().len(), |it| it[0].offset as usize)
}

fn is_same(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> bool {
    if expected == actual {
        return true;
    }
    let (Some(wanted), Some(given)) = (number(expected), number(actual)) else {
        return false;
    };
    let error = (wanted - given).abs();
    tolerance.absolute.is_some_and(|most| error <= most)
        || tolerance
            .relative
            .is_some_and(|part| error <= part * wanted.abs())
}

fn number(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok()?;
    // The validator reads with `sscanf`, which takes an exponent with no digits for none.
    let lacks_an_exponent = text.trim_end_matches(['+', '-']).ends_with(['e', 'E']);
    let padding = if lacks_an_exponent { "0" } else { "" };
    let number: f64 = format!("{text}{padding}").parse().ok()?;
    number.is_finite().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::first_different_token;
    use crate::model::{Matching, Tolerance};

    fn agree(expected: &str, actual: &str, matching: Matching, absolute: Option<f64>) -> bool {
        let tolerance = Tolerance {
            absolute,
            ..Tolerance::default()
        };
        first_different_token(expected.as_bytes(), actual.as_bytes(), matching, &tolerance)
            .is_none()
    }

    #[test]
    fn any_white_space_parts_two_tokens() {
        assert!(agree("a b\n", " a\n\tb", Matching::Tokens, None));
        assert!(!agree("a b", "ab", Matching::Tokens, None));
        assert!(!agree("a b\n", "a b", Matching::TokensAndSpaces, None));
    }

    #[test]
    fn with_a_margin_a_whole_token_is_a_number_in_any_notation() {
        assert!(!agree("200", "2e2", Matching::Tokens, None));
        assert!(agree("200", "+2.001e2", Matching::Tokens, Some(0.5)));
        assert!(!agree("x=200", "x=200.0", Matching::Tokens, Some(0.5)));
    }
}
