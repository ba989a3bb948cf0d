//! Decides among candidates that could all do the job, by their names and where they lie.

use super::{
    copies::the_only_one,
    facts::Facts,
    look_alikes::weigh_look_alikes,
    names::{Claim, is_exact},
};
use crate::language::project::{
    AmbiguousFiles, aside_marks, depth, keep_highest, keep_lowest, prefer,
};
use crate::model::{file_name, folder_of};
use itertools::Itertools;
use std::collections::BTreeSet;

pub fn settle<'a>(facts: &Facts, mut left: Vec<&'a str>) -> Result<&'a str, AmbiguousFiles> {
    if left.len() < 2 {
        return the_only_one(facts.inventory, left);
    }
    let all: BTreeSet<&str> = left.iter().copied().collect();
    left.retain(|path| !facts.is_exported_from_one_of(path, &all));

    prefer(&mut left, |path| facts.has_its_name(path));
    if facts.has_its_name(left[0]) {
        narrow_namesakes(facts, &mut left);
    } else {
        left = narrow_other_names(facts, left)?;
    }
    prefer(&mut left, |path| facts.is_listed(path));
    the_only_one(facts.inventory, left)
}

/// For files that all have the exercise's name, as `sum.py`, `Sum.py` and `tests/sum.py`.
fn narrow_namesakes(facts: &Facts, left: &mut Vec<&str>) {
    prefer(left, |path| facts.inventory.tree.is_loose(path));
    keep_lowest(left, |path| aside_marks(folder_of(path)));
    keep_lowest(left, depth);
    // Beside `sum.py`, a `sum-1.py` may be the later upload, and the first only a stub.
    let is_any_renumbered = left
        .iter()
        .any(|path| facts.inventory.as_authored(path) != *path);
    if is_any_renumbered {
        prefer(left, |path| facts.could_read_the_input(path));
    }
    prefer(left, |path| is_exact(path, facts.exercise));
}

/// For files of which none has just the exercise's name.
fn narrow_other_names<'a>(
    facts: &Facts,
    mut left: Vec<&'a str>,
) -> Result<Vec<&'a str>, AmbiguousFiles> {
    prefer(&mut left, |path| {
        aside_marks(path) == 0 && facts.uses_the_named_file(path)
    });
    left = weigh_look_alikes(facts, left)?;
    prefer(&mut left, |path| facts.inventory.tree.is_loose(path));
    // Nothing more tells which of two versions, such as `sum_v1.py` and `sum_v2.py`, was meant.
    if facts.claim(left[0]) != Claim::Name {
        narrow_unrelated_names(facts, &mut left);
    }
    Ok(left)
}

/// For files whose names say nothing of the exercise, as `main.py` and `scratch.py`.
fn narrow_unrelated_names(facts: &Facts, left: &mut Vec<&str>) {
    // The two facts weigh the same, so where they point at different files, neither decides.
    let fewest_marks = left.iter().map(|path| aside_marks(path)).min();
    keep_highest(left, |path| {
        let is_least_marked = Some(aside_marks(path)) == fewest_marks;
        u8::from(is_least_marked) + u8::from(facts.could_read_the_input(path))
    });
    prefer(left, |path| facts.is_listed(path));
    // A broken draft loses. A broken `main` may well be the answer.
    prefer(left, |path| {
        facts.is_sound(path) || facts.is_called_main(path)
    });
    if left.iter().map(|path| file_name(path)).all_equal() {
        prefer_the_outermost(left);
    }
}

/// Keeps `main.c` over `v1/main.c`, but both of `v1/main.c` and `final/main.c`.
fn prefer_the_outermost(left: &mut Vec<&str>) {
    let folders = left.iter().map(|path| folder_of(path));
    let outermost = folders.min_by_key(|folder| folder.len()).unwrap_or("");
    if left.iter().all(|path| path.starts_with(outermost)) {
        prefer(left, |path| folder_of(path) == outermost);
    }
}

#[cfg(test)]
mod tests {
    use super::prefer_the_outermost;

    #[test]
    fn a_file_wins_only_over_those_in_folders_below_its_own() {
        let mut nested = vec!["game/main.c", "game/v1/main.c"];
        prefer_the_outermost(&mut nested);
        assert_eq!(nested, ["game/main.c"]);

        let mut side_by_side = vec!["final/main.c", "v1/main.c"];
        prefer_the_outermost(&mut side_by_side);
        assert_eq!(side_by_side, ["final/main.c", "v1/main.c"]);
    }
}
