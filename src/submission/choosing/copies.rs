//! The last step of any choice. Copies of one program count as one, and anything else is a tie.

use super::inventory::Inventory;
use crate::language::project::AmbiguousFiles;
use crate::model::folder_of;
use itertools::Itertools;

/// Returns the one remaining file or, if all are copies, the one with the shortest folder path.
/// Fails with a tie if they differ.
pub fn the_only_one<'a>(
    inventory: &Inventory,
    mut remaining: Vec<&'a str>,
) -> Result<&'a str, AmbiguousFiles> {
    remaining.sort_by_key(|path| folder_of(path).len());
    match remaining[..] {
        [one] => Ok(one),
        [first, ..] if are_copies(inventory, &remaining) => Ok(first),
        _ => Err(AmbiguousFiles::of(remaining)),
    }
}

/// Whether the files have the same text, and their helpers too. Equal files are different programs
/// where their helpers differ.
fn are_copies(inventory: &Inventory, paths: &[&str]) -> bool {
    paths
        .iter()
        .map(|path| texts_with_helpers(inventory, path))
        .all_equal()
}

fn texts_with_helpers<'a>(inventory: &'a Inventory, path: &str) -> Vec<&'a str> {
    let project = inventory.project(path);
    let mut texts = vec![project.sources.text(path)];
    for helper in project.dependencies(path) {
        texts.push(project.sources.text(&helper));
    }
    texts
}
