//! Regular expressions, each compiled on first use: most are needed only when something fails.

use regex::Regex;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

static COMPILED: Mutex<BTreeMap<String, Option<Arc<Regex>>>> = Mutex::new(BTreeMap::new());

/// `None` if it is not a valid pattern.
pub fn pattern(source: &str) -> Option<Arc<Regex>> {
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    compiled
        .entry(source.into())
        .or_insert_with(|| Regex::new(source).ok().map(Arc::new))
        .clone()
}

pub fn is_match(source: &str, text: &str) -> bool {
    pattern(source).is_some_and(|pattern| pattern.is_match(text))
}

/// The groups of a pattern's first match, the whole match first.
pub fn captures<'a>(source: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let found = pattern(source)?.captures(text)?;
    let groups = found.iter().map(|group| group.map_or("", |it| it.as_str()));
    Some(groups.collect())
}
