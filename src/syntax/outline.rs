//! What one source file says about itself, in terms that fit every language.
//!
//! Each grammar fills in the fields that mean something in its language, and leaves the rest empty.

use crate::model::text::words;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// Whether the grammar read all of it. If not, the rest of the outline may be incomplete.
    pub is_sound: bool,
    pub entry: EntryPoint,
    /// Whether its `main` is a `void` one, and so gives no exit code of its own.
    pub has_void_main: bool,
    /// Whether it is a Java file whose `main` stands in no class.
    pub is_compact: bool,
    /// The Java package; empty for none.
    pub package: String,
    /// The Java class to start, without its package. A compact file has none but its own name.
    pub main_class: Option<String>,
    /// The Java class that the file has to be named after.
    pub public_class: Option<String>,
    /// As the language writes them: `a.b`, `..a`, `a.b.*`, `"a.h"`, `<a.h>`, or for Rust `a/b`.
    pub imports: Vec<String>,
    /// What it defines at its top level.
    pub defines: Vec<Symbol>,
    /// What it promises that some file defines: prototypes, `extern` variables and class members.
    pub declares: Vec<Symbol>,
    /// The macros that it defines, or tests in an `#if`.
    pub macros: BTreeSet<String>,
    /// Every function and method that it defines, at any depth.
    pub functions: BTreeSet<String>,
    /// The functions and methods that it calls.
    pub calls: BTreeSet<String>,
    /// Every name that it uses.
    pub names: BTreeSet<String>,
    /// The contents of its string literals, as written.
    pub strings: BTreeSet<String>,
    /// The names that running it from its entry point can reach, within this file.
    pub reached: BTreeSet<String>,
}

/// Whether a file can start a program.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum EntryPoint {
    /// It only defines things for other files to use.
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
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol {
    /// With its class, namespace or package, as in `Stack::push` or `shop.Item`.
    pub name: String,
    /// The parameter types, where they tell overloads apart.
    pub signature: String,
    /// Whether no other file can link to it.
    pub is_private: bool,
}

/// The names by which the five languages read their standard input.
const INPUT: &str = "input stdin fileinput scanf scanf_s gets fgets getchar getline cin wcin \
    STDIN_FILENO in readln console read open";

/// Those by which they read files, besides `open`.
const FILES: &str = "fopen fopen_s ifstream fstream File Files FileReader read_text read_csv fs";
/// Those by which a script takes the output of a program that it starts.
const CAPTURE: &str = "capture_output check_output getoutput communicate PIPE";

fn has_any(names: &BTreeSet<String>, wanted: &str) -> bool {
    wanted.split_whitespace().any(|name| names.contains(name))
}

impl Outline {
    /// For a file that could not be parsed at all, and so may be anything.
    pub fn unread() -> Outline {
        Outline {
            entry: EntryPoint::Present,
            ..Outline::default()
        }
    }

    /// For code in a language with no grammar.
    pub fn of_words(code: &str) -> Outline {
        let names: BTreeSet<String> = words(code).map(String::from).collect();
        Outline {
            is_sound: true,
            entry: EntryPoint::Present,
            functions: names.clone(),
            calls: names.clone(),
            names,
            ..Outline::default()
        }
    }

    /// Adds what another file of the same program mentions.
    pub fn absorb(&mut self, other: Outline) {
        self.is_sound &= other.is_sound;
        self.imports.extend(other.imports);
        self.functions.extend(other.functions);
        self.calls.extend(other.calls);
        self.names.extend(other.names);
        self.strings.extend(other.strings);
    }

    /// Whether it defines or uses this name.
    pub fn has(&self, name: &str) -> bool {
        self.functions.contains(name) || self.names.contains(name)
    }

    /// Whether any of its code may read the standard input, even code that never runs.
    pub fn mentions_input(&self) -> bool {
        has_any(&self.names, INPUT)
    }

    /// Whether any of its code may read a file.
    pub fn mentions_files(&self) -> bool {
        has_any(&self.names, FILES)
    }

    /// Whether it may start another program, and take what that prints.
    pub fn captures_output(&self) -> bool {
        has_any(&self.names, CAPTURE)
    }

    /// Whether code that its entry point reaches may read the standard input.
    pub fn reads_input_when_run(&self) -> bool {
        has_any(&self.reached, INPUT)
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
