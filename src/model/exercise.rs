//! A validated exercise: its rubric, the recipes for its cases, and the cases they make.

use super::{Blob, Files, Language, Limits, Place, Points, Text, text};
use crate::calls::{Answer, Statement};
use regex::bytes::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: String,
    /// How `-e` names it: its id, or the path of a folder.
    pub selector: String,
    pub title: Text,
    pub statement: Option<Text>,
    /// Accepted file names; one without an ending stands for every language.
    pub file_names: Vec<String>,
    /// The keys of the ids of the exercises beside it, so that one's file is not taken for another's.
    pub rivals: Arc<BTreeSet<String>>,
    pub limits: Limits,
    pub seed: u64,
    pub free_sleep: bool,
    pub call_main: bool,
    pub criteria: Vec<Criterion>,
    pub languages: Vec<Arc<Language>>,
    /// Further paths that programs may read.
    pub readable: Vec<PathBuf>,
    pub support: Files,
    /// Everything under the pack's `reference/`: references, judges, generators and the kit.
    pub programs: Arc<Files>,
    /// The reference's path in `programs`.
    pub reference: Option<String>,
    pub equivalent_mutants: Vec<EquivalentMutant>,
    /// Where it lives on disk; the bundled ones live nowhere.
    pub folder: Option<PathBuf>,
    pub goldens: Files,
    /// The record of its rubric that `bless` keeps beside the goldens: as it is, and as it was.
    pub rubric: Option<Blob>,
    pub blessed_rubric: Option<Blob>,
    /// Covers all that decides a grade, so that reports from different packs are told apart.
    pub fingerprint: String,
}

impl Exercise {
    pub fn points(&self) -> Points {
        self.criteria.iter().map(|criterion| criterion.points).sum()
    }

    pub fn recipes(&self) -> impl Iterator<Item = &Arc<Recipe>> {
        self.criteria
            .iter()
            .flat_map(|criterion| &criterion.recipes)
    }

    pub fn has_stdin(&self) -> bool {
        self.recipes()
            .any(|recipe| !recipe.script.stdin.is_empty() || recipe.generator.is_some())
    }

    /// The names that its cases call. They are read from templates, which no parser takes.
    pub fn called_names(&self) -> BTreeSet<String> {
        self.before_brackets()
            .filter_map(text::last_word)
            .map(String::from)
            .collect()
    }

    /// The same without methods, which come after a dot, or the templates' own functions.
    pub fn called_functions(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for before in self
            .before_brackets()
            .filter(|before| !ends_inside_a_tag(before))
        {
            let name = text::last_word(before);
            let name = name.filter(|name| !before.ends_with(&format!(".{name}")));
            names.extend(name.map(String::from));
        }
        names
    }

    /// For each opening bracket of the sessions, the text before it.
    fn before_brackets(&self) -> impl Iterator<Item = &str> {
        self.recipes().flat_map(|recipe| {
            let calls = &recipe.script.calls;
            calls.match_indices('(').map(|(at, _)| &calls[..at])
        })
    }

    pub fn has_fixtures(&self) -> bool {
        self.recipes()
            .any(|it| !it.script.fixtures.is_empty() || !it.shared_fixtures.is_empty())
    }

    pub fn has_calls(&self) -> bool {
        self.recipes().any(|recipe| !recipe.script.calls.is_empty())
    }

    /// Whether any case runs the whole program.
    pub fn has_runs(&self) -> bool {
        self.recipes().any(|recipe| recipe.script.calls.is_empty())
    }
}

fn ends_inside_a_tag(template: &str) -> bool {
    let opened = template.rfind("{{").max(template.rfind("{%"));
    let closed = template.rfind("}}").max(template.rfind("%}"));
    opened > closed
}

/// A change to the reference that no input can tell from it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EquivalentMutant {
    /// The changed line, as `check --mutants` prints it.
    pub line: String,
    /// Why no input can; for the next reader of the pack.
    #[allow(dead_code)]
    pub reason: String,
}

#[derive(Clone, Debug)]
pub struct Criterion {
    pub id: String,
    pub points: Points,
    pub wording: Arc<Wording>,
    pub scoring: Scoring,
    /// The part of a case's credit that a `presentation` verdict earns.
    pub presentation: Points,
    pub builds_on: Vec<String>,
    /// Paths in `support`: correct versions of what this criterion grades, tried in turn.
    pub stand_ins: Vec<String>,
    pub recipes: Vec<Arc<Recipe>>,
}

/// The three columns of the points table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<Text>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// By cases passed.
    #[default]
    Share,
    /// The worst case decides.
    All,
}

/// One `[[criterion.case]]`: a case, or a way to draw several.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub criterion: String,
    pub id: String,
    /// With a count, the script's texts are templates.
    pub count: Option<usize>,
    pub hidden: bool,
    pub script: Script,
    /// Fixtures that are never templates.
    pub shared_fixtures: Files,
    pub setup: String,
    pub generator: Option<String>,
    pub keep: Option<Regex>,
    /// For a pair, the file of its expected output.
    pub answer_file: Option<String>,
    pub rules: Rules,
    pub place: Option<Place>,
}

impl Recipe {
    pub fn case_ids(&self) -> Vec<String> {
        match self.count {
            None => vec![self.id.clone()],
            Some(count) => (1..=count)
                .map(|index| format!("{}-{index}", self.id))
                .collect(),
        }
    }

    pub fn is_drawn(&self) -> bool {
        self.count.is_some() || self.generator.is_some()
    }
}

/// The texts of a case as the author wrote them: its inputs and any given outputs.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub stdin: Blob,
    pub args: Vec<String>,
    pub calls: String,
    pub fixtures: Files,
    pub stdout: Option<Blob>,
    pub files: Files,
}

/// How a case is run and compared.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub tolerance: Tolerance,
    pub pick: Option<Regex>,
    /// Groups of answers that count as the same.
    pub alternatives: Vec<Vec<String>>,
    /// Further outputs that count as the case's own, whatever that turns out to be.
    pub also_accepted: Vec<String>,
    pub exit_code: i32,
    /// Whether the author wrote `exit_code`, and so cares about it.
    pub is_exit_code_set: bool,
    pub compare_stdout: bool,
    pub output_files: Vec<String>,
    pub keeps_arguments: bool,
    pub judge: Option<String>,
    pub runs: usize,
    pub watch: Vec<String>,
    pub must_call: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    pub ignore: Vec<Ignore>,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Ignore {
    FinalNewline,
    TrailingSpace,
    Spacing,
    Whitespace,
    LineEndings,
    Case,
    Accents,
    /// In a call's result, `'12'` is `12`.
    QuotedNumbers,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub stdin: Blob,
    pub args: Vec<String>,
    pub calls: Vec<Statement>,
    pub fixtures: Files,
}

/// What a program printed, answered and wrote. In a given one, parts may be absent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    pub stdout: Option<Blob>,
    pub answers: Vec<Option<Answer>>,
    pub files: Files,
    /// For a dialogue, how much of stdout had been printed when each line of stdin was read.
    pub reads: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    pub recipe: Arc<Recipe>,
    pub input: Input,
    pub expected: Transcript,
    /// Seeds the program's own use of chance.
    pub seed: u128,
}

impl Case {
    /// An input that belongs to no recipe, and of which nothing is expected.
    pub fn bare(input: Input) -> Case {
        Case {
            id: String::new(),
            recipe: Arc::default(),
            input,
            expected: Transcript::default(),
            seed: 0,
        }
    }

    /// `criterion/case`, which is unique in an exercise.
    pub fn path(&self) -> String {
        format!("{}/{}", self.recipe.criterion, self.id)
    }

    /// Whether anything that is compared has yet to be recorded from the reference.
    pub fn is_incomplete(&self) -> bool {
        let (rules, expected) = (&self.recipe.rules, &self.expected);
        rules.judge.is_none()
            && (rules.compare_stdout && expected.stdout.is_none()
                || expected.answers.iter().any(Option::is_none)
                || rules
                    .output_files
                    .iter()
                    .any(|name| !expected.files.contains_key(name)))
    }
}

/// A submission whose score is known, kept to prove the cases.
#[derive(Clone, Debug)]
pub struct Sample {
    pub name: String,
    pub files: Files,
    pub score: Points,
    /// The criteria that must lose points, where declared.
    pub loses: Option<Vec<String>>,
}
