//! Finds the examples in a text that is written for Python's `doctest`.
//!
//! Unlike a session of calls, a doctest expects text: all that a statement prints, and then the
//! `repr` of its result.

const PROMPT: &str = ">>>";
const CONTINUATION: &str = "...";
const TRACEBACK: &str = "Traceback (most recent call last):";

#[derive(Clone, Debug, PartialEq)]
pub struct DoctestExample {
    /// The statement's lines, with their prompts.
    pub prompted: String,
    /// The lines beneath it.
    pub expected: String,
}

impl DoctestExample {
    /// Whether a comment such as `# doctest: +ELLIPSIS` turns this option on.
    pub fn has_option(&self, name: &str) -> bool {
        let directives = self.prompted.split("doctest:").skip(1);
        let mut options = directives.flat_map(|rest| rest.split([' ', ',', '\n']));
        options.any(|option| option.strip_prefix('+') == Some(name))
    }

    pub fn turn_on(&mut self, option: &str) {
        self.prompted = format!("{}  # doctest: +{option}\n", self.prompted.trim_end());
    }

    /// Whether there is nothing to run: it is only a comment, or is to be skipped.
    fn is_idle(&self) -> bool {
        let mut lines = self
            .prompted
            .lines()
            .map(|line| line[PROMPT.len()..].trim());
        self.has_option("SKIP") || lines.all(|code| code.is_empty() || code.starts_with('#'))
    }
}

/// Whether a case's code is the statements of a doctest, after their prompts.
pub fn is_a_doctest(code: &str) -> bool {
    code.starts_with(PROMPT)
}

/// Lists the examples that run. Any prose around them is passed over.
pub fn doctest_examples(text: &str) -> Vec<DoctestExample> {
    let mut examples = Vec::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        if !starts_with(PROMPT, line) {
            continue;
        }
        let indent = &line[..line.len() - line.trim_start().len()];
        let mut prompted = format!("{}\n", line.trim_start());
        while let Some(further) = lines.next_if(|it| starts_with(CONTINUATION, it)) {
            prompted += &format!("{}\n", further.trim_start());
        }
        let mut expected = String::new();
        while let Some(answer) = lines.next_if(|it| is_an_answer(it)) {
            expected += answer.strip_prefix(indent).unwrap_or(answer.trim_start());
            expected.push('\n');
        }
        examples.push(DoctestExample { prompted, expected });
    }
    examples.retain(|example| !example.is_idle());
    examples
}

fn starts_with(prompt: &str, line: &str) -> bool {
    let rest = line.trim_start().strip_prefix(prompt);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}

fn is_an_answer(line: &str) -> bool {
    !line.trim().is_empty() && !starts_with(PROMPT, line)
}

/// Writes the examples as they stand at the prompt.
pub fn write_doctest(examples: &[DoctestExample]) -> String {
    let mut text = String::new();
    for example in examples {
        text += &example.prompted;
        text += &example.expected;
    }
    text
}

/// Writes what the program is told: the statements, and which of them may raise, but no answer.
pub fn write_doctest_statements(examples: &[DoctestExample]) -> String {
    let mut text = String::new();
    for example in examples {
        text += &example.prompted;
        if exception_in(&example.expected).is_some() {
            text += &format!("{TRACEBACK}\n");
        }
    }
    text
}

/// Returns the exception and its message, if the text is a traceback. The frames do not count.
pub fn exception_in(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix(TRACEBACK)?;
    while !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
        rest = rest.split_once('\n')?.1;
    }
    Some(rest)
}

#[cfg(test)]
mod tests {
    use super::{doctest_examples, exception_in, write_doctest, write_doctest_statements};

    const DOCSTRING: &str = "Halves.\n\n    >>> # even\n    >>> for n in [2]:\n    ...     half(n)\n    \
        1\n      indented\n\n    Prose.\n    >>> slow()  # doctest: +SKIP\n    9\n    >>> half('')\n    \
        Traceback (most recent call last):\n      ...\n    TypeError: no\n";

    #[test]
    fn examples_lose_their_indent_and_the_prose_around_them() {
        let session = write_doctest(&doctest_examples(DOCSTRING));
        assert!(session.starts_with(">>> for n in [2]:\n...     half(n)\n1\n  indented\n>>> half"));
    }

    #[test]
    fn the_program_is_told_no_answer() {
        assert_eq!(
            write_doctest_statements(&doctest_examples(DOCSTRING)),
            ">>> for n in [2]:\n...     half(n)\n>>> half('')\nTraceback (most recent call last):\n"
        );
    }

    #[test]
    fn only_the_last_lines_of_a_traceback_count() {
        let examples = doctest_examples(DOCSTRING);
        assert_eq!(exception_in(&examples[0].expected), None);
        assert_eq!(exception_in(&examples[1].expected), Some("TypeError: no\n"));
    }
}
