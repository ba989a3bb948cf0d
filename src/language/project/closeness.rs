//! How likely a file is to belong with another, going only by where the two lie.

use super::{
    file_tree::FileTree,
    folders::{depth, shared_folder},
    marks::{aside_marks, old_copy_marks},
};
use crate::model::folder_of;
use std::cmp::Reverse;

/// The greater is the closer. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Closeness {
    /// Words such as `old` or `test`, on the way down from the folder that the two share.
    fewest_marks: Reverse<usize>,
    /// The length of that folder's path.
    longest_shared_folder: usize,
    /// A file in an archive is often an earlier version of the one beside it.
    is_loose: bool,
    fewest_steps_down: Reverse<usize>,
}

impl Closeness {
    /// Of `path`, seen from the file at `from`.
    pub fn between(tree: &FileTree, from: &str, path: &str) -> Closeness {
        let shared = shared_folder(folder_of(from), path);
        let way_down = &path[shared.len()..];
        Closeness {
            fewest_marks: Reverse(aside_marks(way_down)),
            longest_shared_folder: shared.len(),
            is_loose: tree.is_loose(path),
            fewest_steps_down: Reverse(depth(way_down)),
        }
    }
}

/// Whether the way from `main` to a file goes down into a folder such as `old`.
pub fn is_in_an_old_folder(main: &str, path: &str) -> bool {
    let shared = shared_folder(folder_of(main), path);
    old_copy_marks(&folder_of(path)[shared.len()..]) > 0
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
