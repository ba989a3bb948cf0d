//! The caret under the first character that differs, and its label.

use crate::model::{Difference, Excerpt};
use crate::report::{
    text::picture::code_point,
    words::{Words, say},
};

/// Words the line and column of the difference. Characters that may look like others are also named
/// by their code points.
pub fn label(words: Words, difference: &Difference) -> String {
    let Difference { line, column, .. } = difference;
    let position = say!(words, "position", line = line, column = column);
    if let Some(expected) = differing_char(&difference.expected)
        && let Some(actual) = differing_char(&difference.actual)
        && !(is_familiar(expected) && is_familiar(actual))
    {
        let actual = code_point(actual);
        let expected = code_point(expected);
        return format!("{position}: {actual} ≠ {expected}");
    }
    position
}

/// Returns the first character that differs, or `None` at the end of the text or at a byte that is
/// not UTF-8.
fn differing_char(excerpt: &Excerpt) -> Option<char> {
    let rest = excerpt.text.get(excerpt.at..)?;
    rest.utf8_chunks().next()?.valid().chars().next()
}

/// Whether `c` is ASCII, a control character, or an accented Latin letter.
fn is_familiar(c: char) -> bool {
    c < '\u{a0}' || ('À'..='ÿ').contains(&c)
}

/// Draws the caret in its column, with the label on its right, on its left or under it, as `width`
/// allows.
pub fn lines(label: &str, column: usize, width: usize) -> Vec<String> {
    let needed = label.chars().count() + "^ ".len();
    let caret = format!("{}^", " ".repeat(column));
    if column + needed <= width {
        return vec![format!("{caret} {label}")];
    }
    if column >= needed {
        let label_end = column - 1;
        return vec![format!("{label:>label_end$} ^")];
    }
    let mut lines = vec![caret];
    lines.extend(textwrap::wrap(label, width).into_iter().map(String::from));
    lines
}

#[cfg(test)]
mod tests {
    use super::lines;

    #[test]
    fn the_label_goes_wherever_there_is_room() {
        assert_eq!(lines("here", 1, 8), [" ^ here"]);
        assert_eq!(lines("here", 7, 8), ["  here ^"]);
        assert_eq!(lines("here", 4, 8), ["    ^", "here"]);
    }
}
