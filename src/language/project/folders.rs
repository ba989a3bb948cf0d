//! The folders of a tree of files. Each but the root ends in `/`, and the root is empty.

use crate::model::{folder_of, stem};

/// Lists the folders around a path, from the innermost to the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| {
        folder.strip_suffix('/').map(folder_of)
    })
}

/// Returns the innermost folder at or around `folder` that also holds `path`.
pub fn shared_folder<'a>(folder: &'a str, path: &str) -> &'a str {
    ancestors(folder)
        .find(|outer| path.starts_with(outer))
        .unwrap_or("")
}

/// Counts the folders that a path goes through.
pub fn depth(path: &str) -> usize {
    path.matches('/').count()
}

/// Returns the stem of the first step from `folder` towards `path`. From `src/`, both `src/util.c`
/// and `src/util/list.c` give `util`.
pub fn first_stem_in<'a>(folder: &str, path: &'a str) -> &'a str {
    let inside = &path[folder.len()..];
    stem(inside.split('/').next().unwrap_or(""))
}

#[cfg(test)]
mod tests {
    use super::{ancestors, shared_folder};

    #[test]
    fn the_root_is_the_last_ancestor() {
        assert_eq!(Vec::from_iter(ancestors("a/b/c.h")), ["a/b/", "a/", ""]);
    }

    #[test]
    fn a_shared_folder_is_a_whole_one() {
        assert_eq!(shared_folder("a/src/", "a/src2/c.h"), "a/");
    }
}
