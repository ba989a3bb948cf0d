//! What one source file says about itself, in terms that fit every language.
//!
//! Each grammar fills in the fields that mean something in its language, and leaves the rest empty.

use crate::model::text::words;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// Whether the grammar read the whole file. If not, the outline may be incomplete.
    pub parses_cleanly: bool,
    pub entry: EntryPoint,
    /// Whether the file's `main` is a `void` one, and so gives no exit code of its own.
    pub has_void_main: bool,
    /// Whether the file is a Java file whose `main` stands in no class.
    pub is_compact: bool,
    /// The Java package; empty for none.
    pub package: String,
    /// The Java class to start, without its package. A compact file has none but its own name.
    pub main_class: Option<String>,
    /// The Java class that the file has to be named after.
    pub public_class: Option<String>,
    /// The file's imports, as the language writes them: `a.b`, `..a`, `a.b.*`, `"a.h"`, `<a.h>`, or
    /// for Rust `a/b`.
    pub imports: Vec<String>,
    /// The imports with which a script opens, before it does anything else.
    pub opening_imports: Vec<String>,
    /// The symbols that the file defines at its top level.
    pub defines: Vec<Symbol>,
    /// The symbols that the file expects some file to define: prototypes, `extern` variables and
    /// class members.
    pub declares: Vec<Symbol>,
    /// The macros that the file defines, or tests in an `#if`.
    pub macros: BTreeSet<String>,
    /// Every function and method that the file defines, at any depth.
    pub functions: BTreeSet<String>,
    /// Whether a session's `is_even` calls a function that the file names `isEven`.
    pub takes_snake_case: bool,
    /// The functions and methods that the file calls.
    pub calls: BTreeSet<String>,
    /// Every name that the file uses.
    pub names: BTreeSet<String>,
    /// The contents of the file's string literals, as written.
    pub strings: BTreeSet<String>,
    /// The names that a run from the entry point can reach, within this file.
    pub reached: BTreeSet<String>,
}

/// Whether a file can start a program.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum EntryPoint {
    /// The file only defines things for other files to use.
    #[default]
    Absent,
    /// A `main` under `#ifdef`, which a plain build leaves out.
    Conditional,
    /// A `main`, or a script's `__main__` guard.
    Present,
    /// A script with no guard, which runs even when another file imports it.
    OnImport,
}

/// A function, variable or type that files can share.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol {
    /// The name with its class, namespace or package, as in `Stack::push` or `shop.Item`.
    pub name: String,
    /// The parameter types, where they tell overloads apart.
    pub signature: String,
    /// Whether no other file can link to it.
    pub is_private: bool,
}

/// The names by which the five languages read their standard input.
const INPUT_NAMES: &str = "input stdin fileinput scanf scanf_s gets fgets getchar getline cin wcin \
    STDIN_FILENO in readln console read open";

/// The names by which the languages read files, besides `open`.
const FILE_READING_NAMES: &str =
    "fopen fopen_s ifstream fstream File Files FileReader read_text read_csv fs";
/// The names by which a script takes the output of a program that it starts.
const CAPTURE_NAMES: &str = "capture_output check_output getoutput communicate PIPE";

fn has_any(names: &BTreeSet<String>, spaced_words: &str) -> bool {
    spaced_words
        .split_whitespace()
        .any(|name| names.contains(name))
}

/// Whether `declared` is this snake_case name without its underscores, in any letter case. The Java
/// adapter has the same rule.
pub fn is_camel_case_of(name: &str, declared: &str) -> bool {
    let is_snake_case = name.find('_').is_some_and(|offset| offset > 0);
    is_snake_case && name.replace('_', "").to_lowercase() == declared.to_lowercase()
}

impl Outline {
    /// Makes the outline of a file that could not be parsed at all. Such a file may be anything, so
    /// it counts as having an entry point.
    pub fn unread() -> Outline {
        Outline {
            entry: EntryPoint::Present,
            ..Outline::default()
        }
    }

    /// Makes the outline of code in a language with no grammar. Every word counts as a name, a
    /// function and a call.
    pub fn of_words(code: &str) -> Outline {
        let names: BTreeSet<String> = words(code).map(String::from).collect();
        Outline {
            parses_cleanly: true,
            entry: EntryPoint::Present,
            functions: names.clone(),
            calls: names.clone(),
            names,
            ..Outline::default()
        }
    }

    /// Adds what another file of the same program mentions.
    pub fn absorb(&mut self, other: Outline) {
        self.parses_cleanly &= other.parses_cleanly;
        self.imports.extend(other.imports);
        self.functions.extend(other.functions);
        self.calls.extend(other.calls);
        self.names.extend(other.names);
        self.strings.extend(other.strings);
    }

    /// Whether the file defines or uses this name.
    pub fn has(&self, name: &str) -> bool {
        self.functions.contains(name) || self.names.contains(name)
    }

    /// Whether the file has a function of this name at any depth, or a class or variable at its top.
    pub fn defines_name(&self, name: &str) -> bool {
        let mut symbols = self.defines.iter();
        self.has_function(name)
            || symbols.any(|symbol| symbol.name.rsplit('.').next() == Some(name))
    }

    /// Whether the file has a function that a session can call by this name.
    pub fn has_function(&self, name: &str) -> bool {
        let mut functions = self.functions.iter();
        self.functions.contains(name)
            || (self.takes_snake_case && functions.any(|own| is_camel_case_of(name, own)))
    }

    /// Whether any of the file's code may read the standard input, even code that never runs.
    pub fn mentions_input(&self) -> bool {
        has_any(&self.names, INPUT_NAMES)
    }

    /// Whether any of the file's code may read a file.
    pub fn mentions_files(&self) -> bool {
        has_any(&self.names, FILE_READING_NAMES)
    }

    /// Whether the file may start another program, and take what that prints.
    pub fn captures_output(&self) -> bool {
        has_any(&self.names, CAPTURE_NAMES)
    }

    /// Whether code that the entry point reaches may read the standard input.
    pub fn reads_input_when_run(&self) -> bool {
        has_any(&self.reached, INPUT_NAMES)
    }
}

impl Symbol {
    pub fn named(name: impl Into<String>) -> Symbol {
        Symbol {
            name: name.into(),
            ..Symbol::default()
        }
    }
}
