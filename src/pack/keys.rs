//! The keys of a pack's TOML files, as written.
//!
//! `tables!` makes a struct of each table, in which every key is an `Option`. The same declarations
//! give `exercise.schema.json`, so their names and `///` comments are what an author's editor
//! shows.

// Most of these imports are for the code that `tables!` writes.
use crate::model::{EquivalentMutant, Ignore, Language, Matching, Points, Scoring, Text};
use crate::reader::{
    Document, FromToml, Spans, TomlValue, as_table, read_key, read_with_serde, report_unknown_keys,
    tables,
};
use schemars::{JsonSchema, generate::SchemaSettings};
use std::collections::BTreeMap;

tables! {
    /// One exercise: its rubric, cases and limits.
    #[schemars(title = "exercise.toml")]
    struct ExerciseFile {
        /// The version of this format: 1.
        format: u64,
        title: Text,
        /// Accepted file names. One without an ending stands for every language. Default: the id.
        files: Vec<String>,
        /// The seed of the committed goldens. Default: 0.
        seed: u64,
        /// Python's time.sleep returns at once, and the clock moves on.
        free_sleep: bool,
        /// In Python, call a main() that is defined and never called.
        call_main: bool,
        limits: LimitsTable,
        /// Further paths that programs may read.
        readable: Vec<String>,
        /// Changes to the language table, for this exercise.
        language: BTreeMap<String, LanguageChange>,
        /// The rows of the points table.
        criterion: Vec<CriterionTable>,
        /// Mutants of the reference that no input can tell from it.
        equivalent_mutant: Vec<EquivalentMutant>,
        ..credit: CreditKeys
    }

    /// What one run may use.
    struct LimitsTable {
        /// Default: 2.
        cpu_seconds: f64,
        /// Default: 4, plus three times the CPU limit.
        wall_seconds: f64,
        /// Default: 256.
        memory_mib: u64,
        /// For each of stdout, stderr and every output file. Default: 1.
        output_mib: u64,
        /// All that the program writes. Default: 32.
        disk_mib: u64,
        /// Processes and threads at once. Default: 96.
        processes: u64,
    }

    // One [[criterion]].
    struct CriterionTable {
        id: String,
        points: Points,
        /// While this criterion fails, the whole exercise scores 0.
        gate: bool,
        /// The teacher marks this criterion, and it has no cases.
        manual: bool,
        given: Text,
        when: Text,
        expected: Text,
        /// Earlier criteria whose stand-ins are tried when they lost points.
        builds_on: Vec<String>,
        /// Correct versions of what this criterion grades, as paths in support/.
        stand_ins: Vec<String>,
        case: Vec<CaseTable>,
        ..credit: CreditKeys
    }

    // These may stand at the top of the file, or in a criterion.
    struct CreditKeys {
        /// Default: "share".
        scoring: Scoring,
        /// The part of the points, from 0 to 1, that a presentation verdict earns. Default: 0.
        presentation_credit: Points,
        ..rules: RuleKeys
    }

    // One [[criterion.case]].
    struct CaseTable {
        id: String,
        /// Draw this many cases. The case's texts are then templates.
        count: usize,
        /// Reports show only the verdict.
        hidden: bool,
        stdin: String,
        /// Command-line arguments.
        args: Vec<String>,
        /// Statements in Python notation, one a line; or a >>> session with its answers.
        calls: String,
        /// Statements in the student's own language, run in place of their main. Stdout is compared.
        code: String,
        /// Examples as Python's doctest has them: statements after >>>, and the text that each gives.
        doctest: String,
        /// Files placed in the working directory: name = content.
        fixtures: BTreeMap<String, String>,
        /// The expected output. Leave it out and bless records it.
        stdout: String,
        /// Further outputs, or an exit code, that pass in place of the expected output.
        also: Vec<AlsoTable>,
        /// This case's share of the criterion's points, against the others'. Default: 1.
        weight: Points,
        /// The expected content of files that the program writes: name = content.
        expected_files: BTreeMap<String, String>,
        /// A template that runs first, to set variables for the others.
        setup: String,
        /// A program in reference/. What it prints is `generated` in templates, or else is stdin.
        generator: String,
        /// Keep only draws on which the reference's output matches this pattern.
        keep: String,
        /// A folder of NAME.in and NAME.out pairs, relative to this file: one case a pair.
        pairs: String,
        /// A pytest, unittest or JUnit file in support/: one case for each of its tests.
        suite: String,
        /// What the source has to use, such as "recursion". With this or forbid, nothing is run.
        require: Vec<String>,
        /// What the source may not use, such as "loop", "call:sum" or "import:numpy".
        forbid: Vec<String>,
        /// The function or class that require and forbid look in. Default: the whole program.
        within: String,
        /// Take the pairs' bytes as they are, with any BOM or CRLF.
        exact_bytes: bool,
        ..rules: RuleKeys
    }

    /// Another way to pass a case. A key that it leaves out is the case's.
    struct AlsoTable {
        stdout: String,
        /// Ending with this code passes, whatever was printed.
        exit_code: i32,
        ..likeness: LikenessKeys
    }

    // How alike two outputs have to be.
    struct LikenessKeys {
        /// What of stdout has to match. Default: "text".
        compare_by: Matching,
        /// Differences that do not count.
        ignore: Vec<Ignore>,
        /// Numbers within this distance are equal.
        absolute_error: f64,
        /// Numbers within this fraction of the expected one are equal.
        relative_error: f64,
    }

    // These may stand at the top of the file, in a criterion, or in a case.
    struct RuleKeys {
        /// Only the matches of this pattern in stdout count; its groups, if it has any.
        pick: String,
        /// The lines of stdout in which this pattern matches do not count.
        ignore_lines: String,
        /// Outputs, or results of calls, that count as the same answer.
        alternatives: Vec<String>,
        /// Default: 0.
        exit_code: i32,
        /// A program may end with any exit code, unless it crashes.
        any_exit_code: bool,
        /// Default: true, except in cases with calls.
        compare_stdout: bool,
        /// Files that the program writes, compared like stdout.
        output_files: Vec<String>,
        /// In Python, run the file as a program first, and then `code` as if it were its last lines.
        after_main: bool,
        /// A call fails if it changes its arguments.
        keeps_arguments: bool,
        /// In C and C++, memory that the student's code never frees fails the case.
        no_leaks: bool,
        /// A program in reference/ that computes the expected transcript from what was drawn.
        judge: String,
        /// A program in reference/ that accepts or rejects an output, as a Kattis validator does.
        checker: String,
        /// Further arguments for the checker.
        checker_args: Vec<String>,
        /// The points that failing a case takes off, in place of its share.
        deduction: Points,
        /// How many times each case runs. Default: 1.
        runs: usize,
        /// Functions whose calls the judge is told about.
        watch: Vec<String>,
        /// Functions that the program has to call.
        must_call: Vec<String>,
        ..likeness: LikenessKeys
    }

    /// gabarito.toml, at the root of a pack.
    struct PackFile {
        format: u64,
        readable: Vec<String>,
        language: BTreeMap<String, LanguageChange>,
    }

    /// sample.toml, beside a sample submission.
    struct SampleFile {
        score: Points,
        loses: Vec<String>,
    }
}

/// The keys of a language that a pack sets; the rest keep their built-in values.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(with = "Language")]
pub struct LanguageChange(pub toml::Table);

impl FromToml for LanguageChange {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        // A `Language` checks the keys, but only a plain table tells which of them were written.
        read_with_serde::<Language>(value, document)?;
        read_with_serde(value, document).map(LanguageChange)
    }
}

/// Returns the text of `exercise.schema.json`.
pub fn schema() -> String {
    let generator = SchemaSettings::draft07().into_generator();
    let schema = generator.into_root_schema_for::<ExerciseFile>();
    format!("{:#}\n", schema.as_value())
}
