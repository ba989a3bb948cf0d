//! The language table, with a pack's changes applied.

use super::{
    raw::LanguageChange,
    reader::{Document, Spans},
};
use crate::model::Language;
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone, Debug)]
pub struct Table(toml::Table);

impl Table {
    pub fn built_in() -> Self {
        Table(
            crate::language::BUILT_IN_TABLE
                .parse()
                .expect("the built-in table is valid TOML"),
        )
    }

    pub fn change(
        &mut self,
        changes: BTreeMap<String, LanguageChange>,
        spans: &Spans,
        document: &mut Document,
    ) {
        for (name, LanguageChange(keys)) in changes {
            let row = self
                .0
                .entry(&name)
                .or_insert_with(|| toml::Table::new().into());
            merge(row, keys.into());
            let language = row_of(&name, row);
            let needed = [
                ("extensions", &language.extensions),
                ("tools", &language.tools),
                ("run", &language.run),
            ];
            for (key, _) in needed.iter().filter(|(_, value)| value.is_empty()) {
                let help = format!("add {key} = [...] under [language.{name}]");
                document.report(
                    spans.of("language"),
                    format!("language `{name}` has no `{key}`"),
                    Some(help),
                );
            }
            let Language {
                entry,
                import,
                syntax_error,
                out_of_memory,
                end_of_input,
                missing_module,
                uncaught,
                ..
            } = language;
            for pattern in [
                entry,
                import,
                syntax_error,
                out_of_memory,
                end_of_input,
                missing_module,
                uncaught,
            ]
            .iter()
            .flatten()
            {
                if let Err(error) = regex::Regex::new(pattern) {
                    document.report(
                        spans.of("language"),
                        format!("in language `{name}`: {error}"),
                        None,
                    );
                }
            }
        }
    }

    /// Later rows come first, so that a pack's own language can take over an ending.
    pub fn languages(&self) -> Vec<Arc<Language>> {
        self.0
            .iter()
            .rev()
            .map(|(name, row)| Arc::new(row_of(name, row)))
            .collect()
    }
}

fn row_of(name: &str, row: &toml::Value) -> Language {
    let mut language: Language = row.clone().try_into().unwrap_or_default();
    for ending in &mut language.extensions {
        *ending = ending.trim_start_matches('.').to_lowercase();
    }
    Language {
        name: name.into(),
        ..language
    }
}

fn merge(base: &mut toml::Value, change: toml::Value) {
    match (base, change) {
        (toml::Value::Table(base), toml::Value::Table(change)) => {
            for (key, value) in change {
                merge(base.entry(key).or_insert(false.into()), value);
            }
        }
        (base, change) => *base = change,
    }
}
