//! A pack that a student handed in along with their work, as the zip that they got or unpacked.
//!
//! Its files are the teacher's. Its starter has just the name that the exercise asks for, and would
//! be graded in place of the student's program.

use crate::model::{Exercise, Files, text};
use std::collections::BTreeSet;

/// Matches a file that only a pack has. The group is the pack's folder.
const OF_A_PACK: &str = r"^(|.*/)cases/[^/]+/(?:exercise\.toml$|support/starters/)";

/// Lists the files of any pack among these, but for a starter that the student has worked in.
pub fn files_of_a_handout<'a>(files: &'a Files, exercise: &Exercise) -> Vec<&'a String> {
    let mut paths = Vec::new();
    for root in roots_of_packs(files) {
        let folders = [format!("{root}cases/"), format!("{root}reference/")];
        let own_support = format!("{root}cases/{}/support/", exercise.id);
        for (path, data) in files {
            let is_in_the_pack = folders.iter().any(|folder| path.starts_with(folder));
            let in_support = path.strip_prefix(&own_support);
            if is_in_the_pack
                && !in_support.is_some_and(|it| is_an_edited_starter(it, data, exercise))
            {
                paths.push(path);
            }
        }
    }
    paths
}

fn roots_of_packs(files: &Files) -> BTreeSet<&str> {
    let suspects = files.keys().filter(|path| path.contains("cases/"));
    let found = suspects.filter_map(|path| text::pattern(OF_A_PACK)?.captures(path)?.get(1));
    found.map(|root| root.as_str()).collect()
}

fn is_an_edited_starter(path: &str, data: &[u8], exercise: &Exercise) -> bool {
    let original = exercise.support.get(path).map(|it| text::clean(it));
    path.starts_with("starters/") && original != Some(text::clean(data))
}
