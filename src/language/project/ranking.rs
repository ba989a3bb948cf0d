//! Narrows a list of files down, one fact at a time. No step ever leaves the list empty.

use itertools::Itertools;
use std::cmp::Reverse;

/// The paths of different files that have an equal claim.
#[derive(Debug)]
pub struct AmbiguousFiles(pub Vec<String>);

impl AmbiguousFiles {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a str>) -> AmbiguousFiles {
        AmbiguousFiles(paths.into_iter().map(String::from).collect())
    }
}

/// Keeps the paths that pass the test, unless none does.
pub fn prefer(paths: &mut Vec<&str>, test: impl Fn(&str) -> bool) {
    keep_highest(paths, test);
}

/// Keeps all the paths that share the highest rank, in their order.
pub fn keep_highest<Rank: Ord>(paths: &mut Vec<&str>, rank: impl Fn(&str) -> Rank) {
    // A rank may cost parsing every file, and a lone path needs none.
    if paths.len() > 1 {
        *paths = paths.iter().copied().max_set_by_key(|path| rank(path));
    }
}

pub fn keep_lowest<Rank: Ord>(paths: &mut Vec<&str>, rank: impl Fn(&str) -> Rank) {
    keep_highest(paths, |path| Reverse(rank(path)));
}

#[cfg(test)]
mod tests {
    use super::prefer;

    #[test]
    fn a_preference_that_no_path_meets_keeps_them_all() {
        let mut paths = vec!["b.c", "a.py", "a.c"];
        prefer(&mut paths, |path| path.ends_with(".rs"));
        assert_eq!(paths, ["b.c", "a.py", "a.c"]);
        prefer(&mut paths, |path| path.ends_with(".c"));
        assert_eq!(paths, ["b.c", "a.c"]);
    }
}
