//! Looks paths up by a word, so that no question has to go through every file again.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct PathIndex(BTreeMap<String, Vec<String>>);

impl PathIndex {
    /// Files a path under a key. A path that is added twice in a row under one key is kept once.
    pub fn add(&mut self, key: impl Into<String>, path: &str) {
        let paths = self.0.entry(key.into()).or_default();
        if paths.last().is_none_or(|last| last != path) {
            paths.push(path.into());
        }
    }

    /// Returns the paths under a key, in the order in which they were added.
    pub fn get(&self, key: &str) -> &[String] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }
}
