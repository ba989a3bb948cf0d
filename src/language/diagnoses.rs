//! A language's table of the messages that a beginner needs explained.
//!
//! Each row of a `diagnoses.toml` has the name of a sentence in the catalogue, and the patterns that
//! call for it. A pattern's named groups fill that sentence in. The first row that matches wins.

use crate::model::{
    Hint,
    text::{pattern, shorten},
};
use serde::Deserialize;
use std::collections::BTreeMap;

const LONGEST_VALUE: usize = 60;

#[derive(Deserialize)]
pub struct Diagnoses {
    /// Matches the part of a message that tells of the error which matters.
    focus: String,
    /// What stops a build or a run, and what an inspection sees.
    errors: toml::Table,
    /// The compiler's warnings that are all but surely a bug.
    #[serde(default)]
    warnings: toml::Table,
    /// The warnings that are believed only of a program whose answers are unstable.
    #[serde(default)]
    doubts: toml::Table,
}

impl Diagnoses {
    pub fn parse(table: &str) -> Diagnoses {
        toml::from_str(table).expect("the tables of diagnoses are valid")
    }

    /// Explains the error that a compiler's message or a traceback tells of.
    pub fn of_message(&self, message: &str) -> Option<Hint> {
        let error = pattern(&self.focus)?.captures(message)?.name("error")?;
        self.of_error(error.as_str())
    }

    pub fn of_error(&self, error: &str) -> Option<Hint> {
        first_match(&self.errors, error)
    }

    pub fn of_warning(&self, warning: &str) -> Option<Hint> {
        first_match(&self.warnings, warning)
    }

    pub fn of_doubt(&self, warning: &str) -> Option<Hint> {
        first_match(&self.doubts, warning)
    }
}

fn first_match(table: &toml::Table, text: &str) -> Option<Hint> {
    // GCC's quotation marks depend on the locale.
    let text = text.replace(['‘', '’'], "'");
    let mut rows = rows_of(table).into_iter();
    rows.find_map(|(name, source)| {
        Some(Hint::Diagnosis {
            values: named_groups(source, &text)?,
            name: name.clone(),
        })
    })
}

fn rows_of(table: &toml::Table) -> Vec<(&String, &str)> {
    let mut rows = Vec::new();
    for (name, patterns) in table {
        let patterns = patterns.as_array().into_iter().flatten();
        rows.extend(patterns.filter_map(|it| Some((name, it.as_str()?))));
    }
    rows
}

fn named_groups(source: &str, text: &str) -> Option<BTreeMap<String, String>> {
    let pattern = pattern(source)?;
    let found = pattern.captures(text)?;
    let mut values = BTreeMap::new();
    for name in pattern.capture_names().flatten() {
        let value = found.name(name).map_or("", |it| it.as_str());
        values.insert(name.to_string(), shorten(value, LONGEST_VALUE));
    }
    Some(values)
}
