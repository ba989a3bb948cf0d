//! The kinds of case, each with what it needs to reach a verdict.
//!
//! A pack's keys are inherited from exercise to criterion to case. `pack` settles them into one of
//! these, and refuses those that contradict each other, so nothing later has to ask.

use super::{
    matching::{Accepted, Matching},
    rule::RuleCase,
    tolerance::Tolerance,
};
use regex::bytes::Regex;
use std::sync::LazyLock;

/// What stands for the conduct and the comparison of a rule or a suite, which compare no output.
static NO_RUN: LazyLock<TranscriptCase> = LazyLock::new(TranscriptCase::default);

#[derive(Clone, Debug)]
pub enum Kind {
    /// What is expected is known beforehand: the author gave it, or `bless` recorded it.
    Transcript(TranscriptCase),
    /// What is expected depends on what the program did, so a judge works it out afterwards.
    Judged(JudgedCase),
    /// The source is read for what it uses, and nothing is run.
    Rule(RuleCase),
    /// A test framework decides. The recipe stands for every test of the file.
    Suite(Suite),
}

#[derive(Clone, Debug)]
pub struct Suite {
    /// The file's path in `support/`.
    pub path: String,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct TranscriptCase {
    pub conduct: Conduct,
    pub comparison: Comparison,
}

#[derive(Clone, Debug)]
pub struct JudgedCase {
    /// The judge's path in `reference/`.
    pub judge: String,
    pub protocol: Protocol,
    /// The functions whose calls the judge is told about.
    pub watch: Vec<String>,
    pub conduct: Conduct,
    pub comparison: Comparison,
}

/// How a judged case's program is spoken to.
#[derive(Clone, Debug, PartialEq)]
pub enum Protocol {
    /// It reads all the runs as one value, and prints what to expect of each.
    Judge,
    /// It is a Kattis output validator, which is started with these further arguments.
    Checker(Vec<String>),
}

/// How the program has to behave, whatever it answers.
#[derive(Clone, Debug)]
pub struct Conduct {
    /// How many times the program is run. Every run has to pass.
    pub runs: usize,
    /// The exit code that the author asked for. With `None`, 0 is expected.
    pub exit_code: Option<i32>,
    /// Whether the program may end with any exit code, short of a crash.
    pub any_exit_code: bool,
    /// Whether a Python file runs as a program, before the case's code runs among its globals.
    pub after_main: bool,
    /// Whether calls have to leave their arguments unchanged.
    pub keeps_arguments: bool,
    /// Whether the program has to free all that it allocates, in a language where it can.
    pub no_leaks: bool,
    /// The functions that the program has to call.
    pub must_call: Vec<String>,
}

/// Which of the program's outputs are compared, and how closely. The results of calls always are.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    pub includes_stdout: bool,
    /// The files that the program is to write.
    pub output_files: Vec<String>,
    pub tolerance: Tolerance,
    /// What of stdout has to match.
    pub matching: Matching,
    /// Only the matches of this pattern in stdout count.
    pub pick: Option<Regex>,
    /// The lines of stdout in which this pattern matches do not count.
    pub ignore_lines: Option<Regex>,
    /// Groups of answers that count as the same.
    pub alternatives: Vec<Vec<String>>,
    /// Further outputs that pass in place of the case's expected stdout.
    pub own_alternatives: Vec<String>,
    /// Further ways to pass, each compared in its own manner.
    pub also: Vec<Accepted>,
}

impl Kind {
    pub fn conduct(&self) -> &Conduct {
        match self {
            Kind::Transcript(case) => &case.conduct,
            Kind::Judged(case) => &case.conduct,
            Kind::Rule(_) | Kind::Suite(_) => &NO_RUN.conduct,
        }
    }

    pub fn comparison(&self) -> &Comparison {
        match self {
            Kind::Transcript(case) => &case.comparison,
            Kind::Judged(case) => &case.comparison,
            Kind::Rule(_) | Kind::Suite(_) => &NO_RUN.comparison,
        }
    }

    /// Returns the judge's path in `reference/`, if this is a judged case.
    pub fn judge(&self) -> Option<&String> {
        match self {
            Kind::Transcript(_) | Kind::Rule(_) | Kind::Suite(_) => None,
            Kind::Judged(case) => Some(&case.judge),
        }
    }

    pub fn is_judged(&self) -> bool {
        matches!(self, Kind::Judged(_))
    }

    pub fn has_checker(&self) -> bool {
        matches!(self, Kind::Judged(case) if case.protocol != Protocol::Judge)
    }

    pub fn suite(&self) -> Option<&Suite> {
        match self {
            Kind::Suite(suite) => Some(suite),
            _ => None,
        }
    }

    /// Whether the case has an input and an output of its own, which a rule or a suite has not.
    pub fn has_transcript(&self) -> bool {
        matches!(self, Kind::Transcript(_) | Kind::Judged(_))
    }

    pub fn is_rule(&self) -> bool {
        matches!(self, Kind::Rule(_))
    }

    /// Returns the functions whose arguments and results a run has to report.
    pub fn watched(&self) -> Vec<&String> {
        match self {
            Kind::Transcript(_) | Kind::Rule(_) | Kind::Suite(_) => Vec::new(),
            Kind::Judged(case) => case.watch.iter().chain(&case.conduct.must_call).collect(),
        }
    }
}

impl Default for Kind {
    fn default() -> Self {
        Kind::Transcript(TranscriptCase::default())
    }
}

impl Conduct {
    pub fn expected_exit_code(&self) -> i32 {
        self.exit_code.unwrap_or(0)
    }
}

impl Default for Conduct {
    fn default() -> Self {
        Conduct {
            runs: 1,
            exit_code: None,
            any_exit_code: false,
            after_main: false,
            keeps_arguments: false,
            no_leaks: false,
            must_call: Vec::new(),
        }
    }
}
