//! Compares the session that a doctest printed with the expected one, by the rules of `doctest`.

use super::mismatch::{Mismatch, compare_texts};
use crate::calls::{DoctestExample, doctest_examples, exception_in, write_doctest};
use crate::model::{Comparison, Part};
use itertools::Itertools;

const BLANK_LINE: &str = "<BLANKLINE>";
const ELLIPSIS: &str = "...";

pub fn compare_doctest(
    expected: &[u8],
    printed: &[u8],
    comparison: &Comparison,
) -> Option<Mismatch> {
    let examples = doctest_examples(&String::from_utf8_lossy(expected));
    let printed = String::from_utf8_lossy(printed);
    // An answer that is accepted is shown as the expected one, so that a diff marks only the others.
    let mut shown = examples.clone();
    let mut rest = &*printed;
    for (index, example) in examples.iter().enumerate() {
        let Some((_, after_the_statement)) = rest.split_once(&example.prompted) else {
            shown.truncate(index);
            break;
        };
        let next = examples.get(index + 1);
        let end = next.and_then(|it| after_the_statement.find(&it.prompted));
        let answer;
        (answer, rest) = after_the_statement.split_at(end.unwrap_or(after_the_statement.len()));
        let answer = with_blank_lines_named(answer);
        if !accepts(example, &answer) {
            shown[index].expected = answer;
        }
    }
    let wanted = write_doctest(&examples);
    let given = write_doctest(&shown);
    let mismatch = compare_texts(
        Part::Stdout,
        wanted.as_bytes(),
        given.as_bytes(),
        comparison,
    )?;
    // The hints about a text would take the statements for output.
    let hint = mismatch.hint.filter(|_| mismatch.is_presentation);
    Some(Mismatch { hint, ..mismatch })
}

fn with_blank_lines_named(text: &str) -> String {
    let mut named = String::new();
    for line in text.split_terminator('\n') {
        named += if line.trim().is_empty() {
            BLANK_LINE
        } else {
            line
        };
        named.push('\n');
    }
    named
}

fn accepts(example: &DoctestExample, answer: &str) -> bool {
    let Some(expected) = exception_in(&example.expected) else {
        return is_like(&example.expected, answer, example);
    };
    // What was printed before the exception does not count.
    let traceback = answer.rfind("Traceback").map(|start| &answer[start..]);
    let Some(raised) = traceback.and_then(exception_in) else {
        return false;
    };
    let (expected_class, expected_message) = class_and_message(expected);
    let (class, message) = class_and_message(raised);
    is_like(expected_class, class, example)
        && (example.has_option("IGNORE_EXCEPTION_DETAIL")
            || is_like(expected_message, message, example))
}

/// The class loses its module, whose name is that of the student's file.
fn class_and_message(exception: &str) -> (&str, &str) {
    let end = exception.find([':', '\n']).unwrap_or(exception.len());
    let (path, message) = exception.split_at(end);
    let class = path.rsplit_once('.').map_or(path, |(_, class)| class);
    (class, message)
}

fn is_like(expected: &str, actual: &str, example: &DoctestExample) -> bool {
    let is_a_truth = matches!((expected, actual), ("1\n", "True\n") | ("0\n", "False\n"));
    if is_a_truth && !example.has_option("DONT_ACCEPT_TRUE_FOR_1") {
        return true;
    }
    let mut expected = expected.replace(BLANK_LINE, "");
    let mut actual = actual.replace(BLANK_LINE, "");
    if example.has_option("NORMALIZE_WHITESPACE") {
        expected = expected.split_whitespace().join(" ");
        actual = actual.split_whitespace().join(" ");
    }
    if example.has_option("ELLIPSIS") {
        return fills_the_ellipses(&expected, &actual);
    }
    expected == actual
}

/// Whether the texts are equal, where each `...` of the expected one stands for anything.
fn fills_the_ellipses(expected: &str, actual: &str) -> bool {
    let pieces = Vec::from_iter(expected.split(ELLIPSIS));
    let [first, middle @ .., last] = &pieces[..] else {
        return expected == actual;
    };
    let Some(mut rest) = actual
        .strip_prefix(first)
        .and_then(|it| it.strip_suffix(last))
    else {
        return false;
    };
    for piece in middle {
        match rest.split_once(piece) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::compare_doctest;
    use crate::model::Comparison;

    fn passes(comment: &str, expected: &str, printed: &str) -> bool {
        let session = |answer| format!(">>> f(){comment}\n{answer}>>> g()\n");
        let exact = Comparison::default();
        compare_doctest(
            session(expected).as_bytes(),
            session(printed).as_bytes(),
            &exact,
        )
        .is_none()
    }

    #[test]
    fn an_answer_is_text_but_one_is_true() {
        assert!(passes("", "1\n", "True\n"));
        assert!(!passes("", "True\n", "1\n"));
        assert!(!passes("", "1\n", "1.0\n"));
        assert!(!passes("", "", "debugging\n"));
        assert!(passes("", "a\n<BLANKLINE>\nb\n", "a\n  \nb\n"));
    }

    #[test]
    fn a_directive_loosens_its_own_example() {
        assert!(passes(
            " # doctest: +ELLIPSIS",
            "[1, ..., 9]\n",
            "[1, 2, 9]\n"
        ));
        assert!(!passes(" # doctest: +ELLIPSIS", "aa...aa\n", "aaa\n"));
        assert!(!passes("", "[1, ..., 9]\n", "[1, 2, 9]\n"));
        assert!(passes(
            " # doctest: +NORMALIZE_WHITESPACE",
            "1\n2\n",
            "1  2\n"
        ));
    }

    #[test]
    fn an_exception_is_its_class_and_message() {
        let raising = |last| format!("Traceback (most recent call last):\n{last}\n");
        let expected = raising("  File ...\nlab.Empty: no items");
        assert!(passes("", &expected, &raising("Empty: no items")));
        assert!(!passes("", &expected, &raising("Empty: none")));
        assert!(!passes("", &expected, "Empty: no items\n"));
        assert!(passes(
            " # doctest: +IGNORE_EXCEPTION_DETAIL",
            &expected,
            &raising("Empty")
        ));
    }
}
