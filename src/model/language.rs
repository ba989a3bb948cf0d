//! A row of the language table, and a program's source.

use super::{
    Digest, Files, extension, stem,
    text::{has_word, pattern},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// How to build and run one language. Commands may use `{tool}`, `{flags}`, `{source}`,
/// `{sources}`, `{class}`, `{out}` and `{memory_mib}`.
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
    pub run: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// A pattern found only in a source that starts a program; the others are linked to it.
    pub entry: Option<String>,
    /// A pattern for the lines that can bring in another source. Without it, any line can.
    pub import: Option<String>,
    /// A program that does nothing. If even it fails, the machine is at fault, not the student.
    pub empty_program: Option<String>,
    /// Patterns on stderr.
    pub syntax_error: Option<String>,
    pub out_of_memory: Option<String>,
    pub end_of_input: Option<String>,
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

/// One program, decoded and ready to build.
#[derive(Clone, Debug)]
pub struct Source {
    pub language: Arc<Language>,
    /// The path in `files` of the file that starts it.
    pub main: String,
    pub files: Files,
    /// For a notebook, the line at which each code cell starts.
    pub cells: Vec<usize>,
}

impl Language {
    /// Whether a source imports a file, or the folder that it is in.
    pub fn imports(&self, source: &str, path: &str) -> bool {
        let name = stem(path.split('/').next().unwrap_or(path));
        let is_import = |line: &str| {
            self.import.as_deref().and_then(pattern).is_none_or(|import| import.is_match(line))
        };
        source.lines().any(|line| has_word(line, name) && is_import(line))
    }

    pub fn owns(&self, path: &str) -> bool {
        self.extensions.contains(&extension(path)) || self.headers.contains(&extension(path))
    }
}

impl Source {
    /// Equal for programs that must behave alike.
    pub fn digest(&self) -> Digest {
        Digest::default().data(&*self.language).text(&self.main).files(&self.files)
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        self.files.get(&self.main).map(|data| data.text()).unwrap_or_default()
    }

    /// The text with its comments and strings blanked out, byte for byte.
    pub fn code(&self) -> String {
        let comment = regex::escape(self.language.comment.as_deref().unwrap_or("//"));
        // Where `#` starts a comment, single quotes hold a string; elsewhere, one character.
        let others = if comment.contains('#') {
            r"'''.*?'''|'(?:\\.|[^'\\\n])*'"
        } else {
            r"/\*.*?\*/|'(?:\\.|[^'\\])'"
        };
        let inert =
            pattern(&format!(r#"(?s){comment}[^\n]*|""".*?"""|"(?:\\.|[^"\\])*"|{others}"#));
        let blank = |found: &regex::Captures| {
            found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect::<String>()
        };
        inert.map_or(self.text().into(), |inert| inert.replace_all(&self.text(), blank).into())
    }

    pub fn with_text(&self, text: &str) -> Source {
        let mut source = self.clone();
        source.files.insert(self.main.clone(), text.into());
        source
    }
}
