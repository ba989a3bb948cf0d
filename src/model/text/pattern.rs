//! Regular expressions, each compiled on first use: most are needed only when something fails.

use regex::Regex;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

static COMPILED: Mutex<BTreeMap<String, Option<Arc<Regex>>>> = Mutex::new(BTreeMap::new());

/// Compiles a regular expression, or takes it from the cache. Returns `None` if it is not valid.
pub fn pattern(source: &str) -> Option<Arc<Regex>> {
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    compiled
        .entry(source.into())
        .or_insert_with(|| Regex::new(source).ok().map(Arc::new))
        .clone()
}

/// Whether the pattern `source` matches anywhere in `text`. An invalid pattern matches nothing.
pub fn is_match(source: &str, text: &str) -> bool {
    pattern(source).is_some_and(|pattern| pattern.is_match(text))
}

/// Returns the groups of the first match of the pattern `source`, the whole match first. A group
/// that took no part in the match is empty.
pub fn captures<'a>(source: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let found = pattern(source)?.captures(text)?;
    let groups = found.iter().map(|group| group.map_or("", |it| it.as_str()));
    Some(groups.collect())
}
