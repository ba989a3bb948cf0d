//! A row of the language table. The comments on its fields are what editors show of each key.

use super::path::lowercase_extension;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How to build and run one language. Commands may use `{tool}`, `{flags}`, `{source}`,
/// `{sources}`, `{class}`, `{out}`, `{memory_mib}` and `{stack_mib}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip_deserializing)]
    pub name: String,
    /// File endings, without the dot. The first is the usual one.
    pub extensions: Vec<String>,
    /// Endings of files that sources include but that are never the program.
    pub headers: Vec<String>,
    /// The compiler or interpreter: the first of these found on `PATH` is `{tool}`.
    pub tools: Vec<String>,
    /// Other programs that the tool needs on `PATH`.
    pub needs: Vec<String>,
    /// Arguments that make the tool print its real installation folder, when it is a proxy.
    pub locate: Vec<String>,
    /// What to tell someone who lacks the tool.
    pub install: String,
    pub flags: Vec<String>,
    /// Empty for an interpreted language.
    pub build: Vec<String>,
    /// What one project needs built first, such as its library.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    pub before_build: Vec<Vec<String>>,
    pub run: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// The parser that reads its sources, to find the program and what it needs.
    pub grammar: Option<Grammar>,
    /// In place of the grammar: a pattern found only in a source that starts a program.
    pub entry: Option<String>,
    /// In place of the grammar: a pattern for the lines that can bring in another source.
    pub import: Option<String>,
    /// A program that does nothing. If even it fails, the machine is at fault, not the student.
    pub empty_program: Option<String>,
    /// Patterns on stderr.
    pub syntax_error: Option<String>,
    pub out_of_memory: Option<String>,
    pub end_of_input: Option<String>,
    /// The report of an error that the program did not catch.
    pub uncaught: Option<String>,
    /// Its first group is the module's name.
    pub missing_module: Option<String>,
    /// What the runtime itself takes, added to the exercise's memory limit.
    pub extra_memory_mib: u64,
    /// How a line comment starts.
    pub comment: Option<String>,
    /// Text added to the end of a judge or generator, with the kit beside it.
    pub kit: Option<String>,
    /// Flags added to any build that has the kit in it.
    pub kit_flags: Vec<String>,
    /// How the language answers calls.
    pub calls: Option<Adapter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Grammar {
    Python,
    C,
    Cpp,
    Java,
    Rust,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Adapter {
    /// A file in the exercise's `support/`, placed in `gabarito/` beside the source.
    pub driver: String,
    /// Text put before and after the student's source.
    pub prepend: String,
    pub append: String,
    /// Added to the flags for each `{name}` that the cases call and the source lacks.
    pub absent: Vec<String>,
    /// In place of the language's own commands, where given.
    pub build: Vec<String>,
    pub run: Vec<String>,
}

impl Language {
    /// Whether the file is one of this language's sources or headers.
    pub fn owns(&self, path: &str) -> bool {
        let ending = lowercase_extension(path);
        self.extensions.contains(&ending) || self.headers.contains(&ending)
    }

    /// Returns `stem` with the language's usual ending: `main` gives `main.py`.
    pub fn file_named(&self, stem: &str) -> String {
        format!("{stem}.{}", self.extensions[0])
    }
}
