//! One failure, told in full: what went wrong, on which input, where the output differs, and a
//! hint.

use super::{
    clues::{draw_clues, draw_hint},
    diff::{self, SideNames},
    line::Line,
    page::Page,
    quote::{Quote, remark},
    tone::Tone,
};
use crate::model::{
    Blob, Difference, Failure, Matching, Part, Problem, RunNumber, ShownInput, text::shell_quoted,
};
use crate::report::{view::View, words::say};
use itertools::Itertools;

/// Draws a failure: its problem, input, diffs, the program's own messages, and its hint.
pub fn failure(page: &mut Page, view: &View, failure: &Failure) {
    let words = view.words;
    problem(page, view, failure);
    let mut shown_input = failure.input.clone();
    // A dialogue's diff shows the input where it was typed.
    if is_dialogue(failure) && !view.full {
        shown_input.stdin = Blob::default();
    }
    input(page, view, &shown_input);
    for each in &failure.differences {
        difference(page, view, each);
    }
    if !failure.printed.is_empty() {
        Quote::end_of(&failure.printed).draw(page, view, &say!(words, "printed"));
    }
    if !failure.message.is_empty() {
        let message = if starts_with_its_cause(failure) {
            Quote::start_of(&failure.message)
        } else {
            Quote::end_of(&failure.message)
        };
        let title = match failure.problem {
            Problem::Forbidden { .. } => say!(words, "your-code"),
            _ => say!(words, "message"),
        };
        message.draw(page, view, &title);
    }
    if let Some(hint) = &failure.hint {
        draw_hint(page, view, hint, failure.site.as_ref());
    }
    draw_clues(page, view, &failure.clues);
}

fn problem(page: &mut Page, view: &View, failure: &Failure) {
    let mut sentence = view.words.problem(&failure.problem);
    for difference in &failure.differences {
        if difference.matching != Matching::Text {
            sentence.push(' ');
            sentence += &view.words.matching(difference.matching);
        }
    }
    if let Some(RunNumber { number, count }) = failure.run {
        sentence.push(' ');
        sentence += &say!(view.words, "in-run", run = number, runs = count);
    }
    page.prose(Line::of(Tone::Plain, "  "), Tone::Plain, &sentence);
}

/// Whether any of the failure's diffs shows typed input among the output.
fn is_dialogue(failure: &Failure) -> bool {
    let mut differences = failure.differences.iter();
    differences.any(|difference| !difference.actual.typed.is_empty())
}

/// Whether the failure's message has its cause at the start, as with compilers, Java and
/// sanitisers. A Python traceback ends with it.
fn starts_with_its_cause(failure: &Failure) -> bool {
    let message = failure.message.text();
    let is_from_python = message.contains("  File \"");
    if is_from_python {
        return false;
    }
    let is_from_java = message.contains("\tat ");
    failure.problem == Problem::DoesNotCompile || is_from_java || message.contains("Sanitizer")
}

fn difference(page: &mut Page, view: &View, difference: &Difference) {
    let words = view.words;
    let title = match &difference.part {
        Part::Stdout | Part::Checked => say!(words, "output"),
        Part::Picked => say!(words, "picked"),
        Part::Calls => say!(words, "calls"),
        Part::Argument => say!(words, "argument"),
        Part::File(name) => say!(words, "written", name = name),
    };
    let [expected, actual] = match difference.part {
        Part::Argument => [say!(words, "before"), say!(words, "after")],
        Part::Checked => [say!(words, "one-right-answer"), say!(words, "yours")],
        _ => [say!(words, "expected"), say!(words, "yours")],
    };
    let sides = SideNames {
        expected: &expected,
        actual: &actual,
    };
    diff::draw(page, view, difference, &title, sides);
}

/// Draws each part of a case's input that is not empty.
pub fn input(page: &mut Page, view: &View, input: &ShownInput) {
    let words = view.words;
    if !input.args.is_empty() {
        let arguments = shell(&input.args);
        Quote::start_of(arguments.as_bytes()).draw(page, view, &say!(words, "arguments"));
    }
    for (name, data) in &input.fixtures {
        fixture(page, view, name, data);
    }
    if !input.stdin.is_empty() {
        Quote::start_of(&input.stdin).draw(page, view, &say!(words, "input"));
    }
    if !input.code.is_empty() {
        Quote::end_of(&input.code).draw(page, view, &say!(words, "code"));
    }
    if !input.calls.is_empty() {
        Quote::end_of(&input.calls).draw(page, view, &say!(words, "calls"));
    }
}

fn fixture(page: &mut Page, view: &View, name: &str, data: &[u8]) {
    let words = view.words;
    if data.is_empty() {
        Quote::start_of(data).draw(page, view, &say!(words, "empty-fixture", name = name));
        return;
    }
    Quote::start_of(data).draw(page, view, &say!(words, "fixture", name = name));
    let was_shortened = data.ends_with("…".as_bytes());
    if !data.ends_with(b"\n") && !was_shortened {
        page.push(remark(&say!(words, "no-final-newline")));
    }
}

/// Quotes and joins the arguments as they would be typed into a shell.
pub fn shell(arguments: &[impl AsRef<str>]) -> String {
    arguments
        .iter()
        .map(AsRef::as_ref)
        .map(shell_quoted)
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::{Failure, Problem, starts_with_its_cause};

    fn cause_is_first(problem: Problem, message: &str) -> bool {
        starts_with_its_cause(&Failure {
            message: message.into(),
            ..problem.into()
        })
    }

    #[test]
    fn a_long_message_is_cut_at_the_end_that_lacks_the_cause() {
        assert!(cause_is_first(Problem::DoesNotCompile, "a.c:1: error"));
        assert!(cause_is_first(Problem::EndOfInput, "Oops\n\tat Main.main"));
        assert!(!cause_is_first(Problem::DoesNotCompile, "  File \"a.py\""));
    }
}
