//! The language table, with the changes that a pack or an exercise makes under `[language.NAME]`.
//!
//! It is kept as TOML, so that a change can set some keys of a row and leave the others.

use super::keys::LanguageChange;
use crate::language::BUILT_IN_TABLE;
use crate::model::{Language, Mistake};
use crate::reader::{Document, Spans};
use regex::Regex;
use std::{collections::BTreeMap, sync::Arc};
use toml::{Table, Value};

#[derive(Clone, Debug)]
pub struct LanguageTable(Table);

impl LanguageTable {
    pub fn built_in() -> Self {
        let rows = BUILT_IN_TABLE.parse();
        LanguageTable(rows.expect("the built-in table is valid TOML"))
    }

    /// Merges each change into its language's row, and reports what is then missing or invalid. A
    /// name that the table lacks adds a language.
    pub fn change(
        &mut self,
        changes: BTreeMap<String, LanguageChange>,
        spans: &Spans,
        document: &mut Document,
    ) {
        for (name, LanguageChange(keys)) in changes {
            let row = self.0.entry(&name).or_insert_with(|| Table::new().into());
            merge(row, keys.into());
            let language = language_of(&name, row);
            for mistake in [missing_keys(&language), bad_patterns(&language)].concat() {
                document.report(spans.of("language"), mistake);
            }
        }
    }

    /// Returns the languages, last row first, so that a pack's own language can take over an
    /// ending.
    pub fn languages(&self) -> Vec<Arc<Language>> {
        self.0
            .iter()
            .rev()
            .map(|(name, row)| Arc::new(language_of(name, row)))
            .collect()
    }
}

/// Applies `change` to `base`. Tables merge key by key; any other value, a list too, is replaced.
fn merge(base: &mut Value, change: Value) {
    match (base, change) {
        (Value::Table(base), Value::Table(change)) => merge_tables(base, change),
        (base, change) => *base = change,
    }
}

fn merge_tables(base: &mut Table, change: Table) {
    for (key, value) in change {
        if let Some(present) = base.get_mut(&key) {
            merge(present, value);
        } else {
            base.insert(key, value);
        }
    }
}

fn language_of(name: &str, row: &Value) -> Language {
    // The reader has refused any change that does not fit a `Language`.
    let mut language: Language = row.clone().try_into().unwrap_or_default();
    language.name = name.into();
    for ending in &mut language.extensions {
        *ending = ending.trim_start_matches('.').to_lowercase();
    }
    language
}

fn missing_keys(language: &Language) -> Vec<Mistake> {
    let name = &language.name;
    let required = [
        ("extensions", &language.extensions),
        ("tools", &language.tools),
        ("run", &language.run),
    ];
    let mut mistakes = Vec::new();
    for (key, list) in required {
        if list.is_empty() {
            let mistake = Mistake::new(format!("language `{name}` has no `{key}`"))
                .help(format!("add {key} = [...] under [language.{name}]"));
            mistakes.push(mistake);
        }
    }
    mistakes
}

fn bad_patterns(language: &Language) -> Vec<Mistake> {
    let name = &language.name;
    let patterns = [
        &language.entry,
        &language.import,
        &language.syntax_error,
        &language.out_of_memory,
        &language.end_of_input,
        &language.missing_module,
        &language.uncaught,
    ];
    let mut mistakes = Vec::new();
    for pattern in patterns.into_iter().flatten() {
        if let Err(error) = Regex::new(pattern) {
            mistakes.push(Mistake::new(format!("in language `{name}`: {error}")));
        }
    }
    mistakes
}

#[cfg(test)]
mod tests {
    use super::merge_tables;
    use toml::toml;

    #[test]
    fn a_change_adds_to_a_table_but_replaces_a_list() {
        let mut row = toml! { flags = ["-O2"]  env = { A = "1" } };
        merge_tables(&mut row, toml! { flags = ["-g"]  env = { B = "2" } });
        assert_eq!(row, toml! { flags = ["-g"]  env = { A = "1", B = "2" } });
    }
}
