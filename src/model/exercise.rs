//! A validated exercise: its rubric, its limits, and the files that grade it.

use super::{
    blob::{Blob, Files, under},
    language::Language,
    limits::Limits,
    path::file_name,
    points::Points,
    recipe::{Recipe, names_needed_by},
    wording::{Text, Wording},
};
use schemars::JsonSchema;
use serde::Deserialize;
use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

/// The folders of `support/` for the files that join the student's, and for those to start from.
const PROVIDED: &str = "provided/";
const STARTERS: &str = "starters/";

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: String,
    /// What `-e` takes to name the exercise: its id, or the path of a folder.
    pub selector: String,
    pub title: Text,
    pub statement: Option<Text>,
    /// Accepted file names; one without an ending stands for every language.
    pub file_names: Vec<String>,
    /// The `name_key` of each exercise that a student's file could be meant for, this one included.
    /// They keep one exercise's file from being taken for another's.
    pub rivals: Arc<BTreeSet<String>>,
    pub limits: Limits,
    /// The seed that the goldens were drawn with.
    pub seed: u64,
    /// Whether a sleep returns at once.
    pub free_sleep: bool,
    /// Whether a `main()` that the program defines and never calls is called for it.
    pub call_main: bool,
    pub criteria: Vec<Criterion>,
    /// The language table, with the pack's and the exercise's changes.
    pub languages: Vec<Arc<Language>>,
    /// Further paths that programs may read.
    pub readable: Vec<PathBuf>,
    /// Everything under the exercise's `support/`: starters, drivers, stand-ins and supplied code.
    pub support: Files,
    /// Everything under the pack's `reference/`: references, judges, generators and the kit.
    pub programs: Arc<Files>,
    /// The reference's path in `programs`.
    pub reference: Option<String>,
    pub equivalent_mutants: Vec<EquivalentMutant>,
    /// The exercise's folder on disk, or `None` for one that is bundled in the binary.
    pub folder: Option<PathBuf>,
    /// Everything under the exercise's `golden/`, except `rubric.toml`.
    pub goldens: Files,
    /// What `bless` would write to `golden/rubric.toml` now: a copy of `exercise.toml`, under a
    /// digest of the other files. `None` if the exercise has no `exercise.toml`.
    pub rubric: Option<Blob>,
    /// What `bless` last wrote to `golden/rubric.toml`.
    pub blessed_rubric: Option<Blob>,
    /// A digest of all that decides a grade, so that reports from different packs are told apart.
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
        self.recipes().any(|recipe| recipe.has_stdin())
    }

    pub fn has_fixtures(&self) -> bool {
        self.recipes().any(|recipe| recipe.has_fixtures())
    }

    pub fn has_calls(&self) -> bool {
        self.recipes().any(|recipe| recipe.has_calls())
    }

    /// Whether any case runs the whole program.
    pub fn has_runs(&self) -> bool {
        self.recipes().any(|recipe| recipe.runs_whole_program())
    }

    /// Whether any case uses the program's definitions, through calls or code.
    pub fn uses_definitions(&self) -> bool {
        self.recipes()
            .any(|recipe| !recipe.runs_whole_program() && !recipe.kind.is_rule())
    }

    /// Returns every name that stands before a `(` in the cases' calls.
    pub fn called_names(&self) -> BTreeSet<String> {
        self.recipes()
            .flat_map(|recipe| recipe.script.called_names())
            .collect()
    }

    /// Returns the functions and classes that the cases' calls need the program to define.
    pub fn called_functions(&self) -> BTreeSet<String> {
        self.recipes()
            .flat_map(|recipe| recipe.script.called_functions())
            .collect()
    }

    /// Returns the names that the cases' calls and code may need from the program: the functions
    /// that they call, and whatever stands before a dot, such as a class with static methods.
    pub fn needed_names(&self) -> BTreeSet<String> {
        let suites = self.recipes().filter_map(|recipe| recipe.kind.suite());
        self.recipes()
            .flat_map(|recipe| recipe.script.needed_names())
            .chain(suites.flat_map(|suite| names_needed_by(&suite.text)))
            .collect()
    }

    /// Returns the files of `support/provided/`, by their paths in it.
    pub fn provided(&self) -> Files {
        under(&self.support, PROVIDED)
    }

    /// Yields the teacher's files that join a program: the provided ones, and the suites.
    pub fn joining_files(&self) -> impl Iterator<Item = (&String, &Blob)> {
        self.support.iter().filter(|(path, _)| {
            let mut suites = self.recipes().filter_map(|recipe| recipe.kind.suite());
            path.starts_with(PROVIDED) || suites.any(|suite| suite.path == **path)
        })
    }

    /// Whether one of the teacher's files has this file's name, and so takes its place.
    pub fn provides(&self, path: &str) -> bool {
        let mut joining = self.joining_files();
        joining.any(|(it, _)| file_name(it).eq_ignore_ascii_case(file_name(path)))
    }

    /// Returns the code that the teacher supplies to every program in this language, if any.
    pub fn supplied(&self, language: &Language) -> Option<&Blob> {
        self.support.get(&language.file_named("supplied"))
    }

    /// Yields the starters and the provided files.
    pub fn given_files(&self) -> impl Iterator<Item = (&String, &Blob)> {
        let support = self.support.iter();
        support.filter(|(path, _)| path.starts_with(PROVIDED) || path.starts_with(STARTERS))
    }

    /// Returns what the author has written in this language for the student's part: the provided
    /// files, the starters and the reference.
    pub fn authors_sources(&self, language: &Language) -> Vec<&Blob> {
        let mut files = Vec::from_iter(self.given_files());
        let reference = self.reference.as_ref();
        files.extend(reference.and_then(|path| self.programs.get_key_value(path)));
        files.retain(|(path, _)| language.owns(path));
        files.into_iter().map(|(_, data)| data).collect()
    }

    /// Returns the code that passes calls on to a program in this language, if there is any.
    pub fn driver(&self, language: &Language) -> Option<&Blob> {
        self.support.get(&language.calls.as_ref()?.driver)
    }
}

/// One row of the points table.
#[derive(Clone, Debug)]
pub struct Criterion {
    pub id: String,
    pub points: Points,
    pub wording: Arc<Wording>,
    /// Whether the whole exercise scores nothing while this criterion fails.
    pub gate: bool,
    /// Whether the teacher marks it. It then has no recipes.
    pub manual: bool,
    pub scoring: Scoring,
    /// The part of a case's credit that a `presentation` verdict earns.
    pub presentation: Points,
    /// The earlier criteria whose functions this one's need.
    pub builds_on: Vec<String>,
    /// Paths in `support`: correct versions of what this criterion grades, tried in turn.
    pub stand_ins: Vec<String>,
    pub recipes: Vec<Arc<Recipe>>,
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

/// A submission whose score is known, kept to prove the cases.
#[derive(Clone, Debug)]
pub struct Sample {
    pub name: String,
    pub files: Files,
    pub score: Points,
    /// Whether a lower score will do too.
    pub may_score_less: bool,
    /// The criteria that must lose points, where declared.
    pub loses: Option<Vec<String>>,
}
