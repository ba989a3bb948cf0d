//! A case: one input, and the transcript that a right program makes of it.

use super::{
    blob::{Blob, Files},
    kind::{Comparison, Conduct, Kind},
    matching::Matching,
    recipe::Recipe,
};
use crate::calls::{Answer, Statement, is_a_doctest};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    /// The recipe that the case was made from, which holds its kind.
    pub recipe: Arc<Recipe>,
    pub input: Input,
    pub expected: Transcript,
    /// The seed for the program's own random numbers.
    pub seed: u128,
}

/// All that a program is given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub stdin: Blob,
    pub args: Vec<String>,
    pub calls: Vec<Statement>,
    /// Statements in the program's own language, to run in place of its `main`. Empty for none.
    pub code: String,
    /// What selects one test of a suite. Empty to run and list them all.
    pub test: String,
    /// The files placed in the program's working directory.
    pub fixtures: Files,
}

/// What a program printed, answered and wrote. An expected one lacks the parts that do not count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    pub stdout: Option<Blob>,
    /// The answer to each call, or `None` where it is not known.
    pub answers: Vec<Option<Answer>>,
    pub files: Files,
    /// How many bytes of stdout had been printed when each line of stdin was read. Only a dialogue
    /// has these.
    pub reads: Vec<usize>,
    /// A suite's tests. Each is a name and, after a tab, what selects it if the name does not.
    pub tests: Vec<String>,
}

/// An input, with as much of its transcript as is known. With a name and a seed, it is a case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Example {
    pub input: Input,
    pub expected: Transcript,
}

impl Case {
    /// Makes a case of an input alone: no id, a default recipe, and nothing expected.
    pub fn bare(input: Input) -> Case {
        Case {
            id: String::new(),
            recipe: Arc::default(),
            input,
            expected: Transcript::default(),
            seed: 0,
        }
    }

    /// Returns `criterion/case`, which is unique in an exercise.
    pub fn path(&self) -> String {
        format!("{}/{}", self.recipe.criterion, self.id)
    }

    pub fn kind(&self) -> &Kind {
        &self.recipe.kind
    }

    pub fn conduct(&self) -> &Conduct {
        self.kind().conduct()
    }

    pub fn comparison(&self) -> &Comparison {
        self.kind().comparison()
    }

    /// Whether the case calls the program's functions, in place of running the whole program.
    pub fn has_calls(&self) -> bool {
        !self.input.calls.is_empty()
    }

    pub fn has_code(&self) -> bool {
        !self.input.code.is_empty()
    }

    /// Whether the case's code is to follow the program, and not to take its place.
    pub fn has_code_after_main(&self) -> bool {
        self.has_code() && self.conduct().after_main && !self.input.is_doctest()
    }

    /// Whether the case runs the program from its own entry point.
    pub fn runs_whole_program(&self) -> bool {
        !self.has_calls() && !self.has_code() && self.kind().has_transcript()
    }

    /// Whether the case is shown as a terminal would show it, with each line of input after its
    /// prompt.
    pub fn is_dialogue(&self) -> bool {
        !self.expected.reads.is_empty() && self.compares_all_of_stdout()
    }

    pub fn compares_all_of_stdout(&self) -> bool {
        let comparison = self.comparison();
        comparison.pick.is_none()
            && comparison.ignore_lines.is_none()
            && comparison.matching == Matching::Text
    }

    /// Whether anything that is compared has yet to be recorded from the reference.
    pub fn is_incomplete(&self) -> bool {
        match self.kind() {
            Kind::Transcript(case) => !self.expected.covers(&case.comparison),
            Kind::Suite(_) => self.input.test.is_empty() && self.expected.tests.is_empty(),
            Kind::Judged(_) | Kind::Rule(_) => false,
        }
    }

    /// Returns a case for each test, if this one lists those of a suite, and otherwise just itself.
    pub fn split(mut self) -> Vec<Case> {
        let tests = std::mem::take(&mut self.expected.tests);
        if tests.is_empty() {
            return vec![self];
        }
        let mut cases = Vec::new();
        for test in &tests {
            let (name, selector) = test.split_once('\t').unwrap_or((test, test));
            let mut case = self.clone();
            case.id = name.into();
            case.input.test = selector.into();
            cases.push(case);
        }
        cases
    }
}

impl Input {
    pub fn is_doctest(&self) -> bool {
        is_a_doctest(&self.code)
    }

    /// Returns the size of all its parts, in bytes.
    pub fn size(&self) -> usize {
        let args: usize = self.args.iter().map(String::len).sum();
        let calls: usize = self.calls.iter().map(|call| call.text.len()).sum();
        let fixtures: usize = self.fixtures.values().map(|data| data.len()).sum();
        self.stdin.len() + self.code.len() + args + calls + fixtures
    }
}

impl Transcript {
    /// Whether this transcript has every part that `comparison` looks at.
    fn covers(&self, comparison: &Comparison) -> bool {
        let has_stdout = self.stdout.is_some() || !comparison.includes_stdout;
        let has_answers = self.answers.iter().all(Option::is_some);
        let has_files = comparison
            .output_files
            .iter()
            .all(|name| self.files.contains_key(name));
        has_stdout && has_answers && has_files
    }
}
