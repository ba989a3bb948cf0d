//! How likely a file is to belong with another, going only by where the two lie.

use super::{
    file_tree::FileTree,
    folders::{depth, shared_folder},
    telltales::{count_draft_or_test_words, count_old_copy_words},
};
use crate::model::folder_of;
use std::cmp::Reverse;

/// Ranks a file by where it lies: the greater is the closer, and earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Closeness {
    /// The count of words such as `old` or `test`, on the way down from the folder that the two
    /// share.
    fewest_telltales: Reverse<usize>,
    /// The length of that folder's path.
    longest_shared_folder: usize,
    /// Whether the file came in no archive. One in an archive is often an earlier version.
    is_loose: bool,
    fewest_steps_down: Reverse<usize>,
}

impl Closeness {
    /// Measures how close `path` is to the file at `from`.
    pub fn between(tree: &FileTree, from: &str, path: &str) -> Closeness {
        let shared = shared_folder(folder_of(from), path);
        let way_down = &path[shared.len()..];
        Closeness {
            fewest_telltales: Reverse(count_draft_or_test_words(way_down)),
            longest_shared_folder: shared.len(),
            is_loose: tree.is_loose(path),
            fewest_steps_down: Reverse(depth(way_down)),
        }
    }
}

/// Whether the way from `main_file` to `path` goes down into a folder such as `old`.
pub fn is_in_an_old_folder(main_file: &str, path: &str) -> bool {
    let shared = shared_folder(folder_of(main_file), path);
    count_old_copy_words(&folder_of(path)[shared.len()..]) > 0
}

#[cfg(test)]
mod tests {
    use super::{Closeness, FileTree, is_in_an_old_folder};

    #[test]
    fn an_old_copy_nearby_is_further_than_any_current_file() {
        let furthest_first = ["src/old/a.h", "include/a.h", "src/util/a.h", "src/a.h"];
        let tree = FileTree::default();
        let ranks = furthest_first.map(|path| Closeness::between(&tree, "src/main.c", path));
        assert!(ranks.is_sorted_by(|further, closer| further < closer));
    }

    #[test]
    fn a_folder_around_the_program_itself_is_not_old() {
        assert!(is_in_an_old_folder("main.c", "backup/list.c"));
        assert!(!is_in_an_old_folder("backup/main.c", "backup/list.c"));
    }
}
