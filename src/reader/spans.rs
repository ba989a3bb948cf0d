//! Where a table and each of its values stand in the file, so that a mistake can point there.

use std::{collections::BTreeMap, ops::Range};
use toml::de::DeTable;

/// The ranges of the file's bytes that hold a table, and each of its values.
#[derive(Clone, Debug, Default)]
pub struct Spans {
    table: Range<usize>,
    by_key: BTreeMap<String, Range<usize>>,
}

impl Spans {
    pub fn new(table: Range<usize>, entries: &DeTable) -> Self {
        let mut by_key = BTreeMap::new();
        for (key, value) in entries {
            by_key.insert(key.to_string(), value.span());
        }
        Spans { table, by_key }
    }

    /// Returns where the key's value is or, if the table has no such key, where the table is.
    pub fn of(&self, key: &str) -> Range<usize> {
        self.by_key.get(key).unwrap_or(&self.table).clone()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.by_key.keys().map(String::as_str)
    }

    /// Whether the author wrote the key, even with a value that could not be read. Asking this,
    /// and not whether there is a value, keeps a wrong key from being called a missing one too.
    pub fn has(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }
}
