//! Makes one tree of a submission's loose files and those that its archives held.
//!
//! An archive's files land beside it. Where a loose file has the same path, the loose one wins.

use super::litter::LitterFilter;
use crate::language::project::FileTree;
use crate::model::{Files, folder_of};
use std::collections::BTreeMap;

pub struct MergedFiles {
    pub tree: FileTree,
    /// The archives that held another version of a loose file.
    pub overridden_archives: Vec<String>,
}

/// Merges the loose files with the unpacked ones, and drops marked litter. `archives` maps each
/// archive's path to its files.
pub fn merge(
    loose: Files,
    mut archives: BTreeMap<String, Files>,
    litter: &LitterFilter,
) -> MergedFiles {
    if disagree(&archives) {
        for (archive, files) in &mut archives {
            *files = in_a_folder_of_their_own(archive, files, litter);
        }
    }
    let mut tree = FileTree::of(loose);
    let mut overridden_archives = Vec::new();
    for (archive, mut files) in archives {
        // The file that marks others as litter may have been read after them.
        files.retain(|path, _| litter.lets_through(path));
        if differs_from(&tree.files, &files) {
            overridden_archives.push(archive);
        }
        files.retain(|path, _| !tree.files.contains_key(path));
        tree.unpacked.extend(files.keys().cloned());
        tree.files.extend(files);
    }
    tree.files.retain(|path, _| !litter.is_marked(path));
    MergedFiles {
        tree,
        overridden_archives,
    }
}

/// Whether two archives hold different files under one path, as `ex1.zip` and `ex2.zip` may each
/// hold a `main.c`.
fn disagree(archives: &BTreeMap<String, Files>) -> bool {
    let mut first_seen = BTreeMap::new();
    for (path, data) in archives.values().flatten() {
        if *first_seen.entry(path).or_insert(data) != data {
            return true;
        }
    }
    false
}

/// Moves an archive's files into a folder named after it: `main.c` becomes `ex1.zip/main.c`. That
/// name may say which exercise they answer.
fn in_a_folder_of_their_own(archive: &str, files: &Files, litter: &LitterFilter) -> Files {
    let mut moved = Files::new();
    for (path, data) in files {
        if litter.lets_through(path) {
            let inner = path.strip_prefix(folder_of(archive)).unwrap_or(path);
            moved.insert(format!("{archive}/{inner}"), data.clone());
        }
    }
    moved
}

/// Whether any path that is in both has different contents.
fn differs_from(kept: &Files, files: &Files) -> bool {
    files
        .iter()
        .any(|(path, data)| kept.get(path).is_some_and(|other| other != data))
}

#[cfg(test)]
mod tests {
    use super::{Files, LitterFilter, merge};

    fn main_c(text: &str) -> Files {
        Files::from([("main.c".into(), text.into())])
    }

    #[test]
    fn a_loose_file_wins_over_its_version_in_an_archive() {
        let archives = [("all.zip".into(), main_c("old"))].into();
        let merged = merge(main_c("new"), archives, &LitterFilter::default());
        assert_eq!(merged.tree.files, main_c("new"));
        assert_eq!(merged.overridden_archives, ["all.zip"]);
    }

    #[test]
    fn archives_that_disagree_are_kept_apart() {
        let archives = [("a.zip".into(), main_c("a")), ("b.zip".into(), main_c("b"))].into();
        let merged = merge(Files::new(), archives, &LitterFilter::default());
        let paths = Vec::from_iter(merged.tree.files.keys());
        assert_eq!(paths, ["a.zip/main.c", "b.zip/main.c"]);
    }
}
