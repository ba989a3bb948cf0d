//! The result of a case that did not pass.

use super::excerpt::head;
use crate::model::{
    Blob, Failure, Hint, Input, Problem, RunNumber, ShownInput, Transcript, Verdict, file_name,
    text::shorten,
};

const MOST_FIXTURES_SHOWN: usize = 6;
const LONGEST_ARGUMENT_SHOWN: usize = 400;

/// A verdict other than `pass`, with all that explains it.
#[derive(Clone, Debug)]
pub struct Failed {
    pub verdict: Verdict,
    pub failure: Box<Failure>,
    /// What the run did, if it got as far as being compared.
    pub actual: Option<Box<Transcript>>,
}

impl Failed {
    pub fn new(verdict: Verdict, problem: Problem) -> Self {
        Failed {
            verdict,
            failure: Box::new(problem.into()),
            actual: None,
        }
    }

    pub fn with_hint(mut self, hint: Option<Hint>) -> Self {
        self.failure.hint = hint;
        self
    }

    /// Adds the traceback, or the compiler's message.
    pub fn with_message(mut self, message: Blob) -> Self {
        self.failure.message = message;
        self
    }

    /// Adds the case's input, so that the failure can be understood alone.
    pub fn given(mut self, input: &Input) -> Self {
        self.failure.input = ShownInput {
            calls: self.failure.input.calls.clone(),
            ..input_for_display(input)
        };
        self
    }

    /// Records which run failed, if there are several. `index` counts from 0.
    pub fn in_run(mut self, index: usize, count: usize) -> Self {
        let number = index + 1;
        self.failure.run = (count > 1).then_some(RunNumber { number, count });
        self
    }
}

/// Cuts an input to what is worth reading. The calls are left out: they are shown elsewhere, with
/// their answers.
pub fn input_for_display(input: &Input) -> ShownInput {
    let args = input
        .args
        .iter()
        .map(|arg| shorten(arg, LONGEST_ARGUMENT_SHOWN));
    let fixtures = input
        .fixtures
        .iter()
        .filter(|(path, _)| may_be_read(path, input))
        .take(MOST_FIXTURES_SHOWN)
        .map(|(path, data)| (path.clone(), head(data)));
    ShownInput {
        stdin: head(&input.stdin),
        args: args.collect(),
        fixtures: fixtures.collect(),
        calls: Blob::default(),
        // A doctest's statements are in what it prints.
        code: if input.is_doctest() {
            Blob::default()
        } else {
            head(input.code.as_bytes())
        },
        // After a tab comes the text by which the framework selects it.
        test: input.test.split('\t').next().unwrap_or("").into(),
    }
}

/// Whether the program may have read this fixture, so that it is worth showing. A call with
/// arguments is taken to read only the files that it names.
fn may_be_read(fixture: &str, input: &Input) -> bool {
    if input.calls.is_empty() {
        return true;
    }
    let mut calls = input.calls.iter().map(|call| &call.text);
    calls.any(|call| call.contains(file_name(fixture)) || call.ends_with("()"))
}
