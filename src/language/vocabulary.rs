//! Whose each name in an exercise's calls is: the student's, Python's, or the teacher's.

use super::registry::capabilities;
use crate::calls::{is_built_in, is_built_in_method};
use crate::model::{Blob, Exercise, Language, text};
use crate::syntax;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Vocabulary {
    /// The names of Python's built-in functions that the student is to write, as the author's own
    /// sources show.
    pub own_built_ins: Vec<String>,
    /// The methods that the calls use and a reference in Python leaves to Python, such as `append`.
    pub pythons_methods: BTreeSet<String>,
    /// The names that `support/supplied.py` defines.
    pub supplied: BTreeSet<String>,
}

impl Vocabulary {
    pub fn of(exercise: &Exercise) -> Vocabulary {
        if !exercise.has_calls() {
            return Vocabulary::default();
        }
        let mut own_built_ins = Vec::from_iter(exercise.called_functions());
        own_built_ins.retain(|name| is_built_in(name) && author_defines(name, exercise));
        let supplied = exercise.support.get("supplied.py");
        Vocabulary {
            own_built_ins,
            pythons_methods: pythons_methods(exercise),
            supplied: supplied
                .map(|code| syntax::python::global_names(&text::clean(code)))
                .unwrap_or_default(),
        }
    }
}

fn pythons_methods(exercise: &Exercise) -> BTreeSet<String> {
    let mut names = exercise.called_names();
    names.retain(|name| is_built_in_method(name));
    let Some(path) = exercise.reference.as_ref().filter(|_| !names.is_empty()) else {
        return BTreeSet::new();
    };
    let mut languages = exercise.languages.iter();
    match languages.find(|it| it.owns(path) && capabilities(it).runs_any_statement) {
        Some(python) => {
            let outline = syntax::outline_in(python, &text::clean(&exercise.programs[path]));
            &names - &outline.functions
        }
        None => BTreeSet::new(),
    }
}

fn author_defines(name: &str, exercise: &Exercise) -> bool {
    exercise.languages.iter().any(|language| {
        let mut sources = exercise.authors_sources(language).into_iter();
        sources.any(|source| defines(name, source, language))
    })
}

fn defines(name: &str, source: &Blob, language: &Language) -> bool {
    let source = text::clean(source);
    if !text::has_word(&source, name) {
        return false;
    }
    let outline = syntax::outline_in(language, &source);
    if capabilities(language).runs_any_statement {
        // A method called `max` does not hide the built-in.
        return outline.defines.iter().any(|symbol| symbol.name == name);
    }
    outline.functions.contains(name)
}
