//! Decides among candidates that could all do the job, by their names and where they lie.

use super::{
    copies::the_only_one,
    facts::Facts,
    look_alikes::weigh_look_alikes,
    names::{NameMatch, has_exact_name},
};
use crate::language::project::{
    AmbiguousFiles, count_draft_or_test_words, depth, keep_highest, keep_lowest, prefer,
};
use crate::model::{file_name, folder_of};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Narrows the candidates down to one, or fails with those that tie.
pub fn settle<'a>(facts: &Facts, mut remaining: Vec<&'a str>) -> Result<&'a str, AmbiguousFiles> {
    if remaining.len() < 2 {
        return the_only_one(facts.inventory, remaining);
    }
    let all: BTreeSet<&str> = remaining.iter().copied().collect();
    remaining.retain(|path| !facts.is_exported_from_one_of(path, &all));

    prefer(&mut remaining, |path| facts.has_exercise_name(path));
    if facts.has_exercise_name(remaining[0]) {
        narrow_namesakes(facts, &mut remaining);
    } else {
        remaining = narrow_other_names(facts, remaining)?;
    }
    prefer(&mut remaining, |path| facts.is_listed(path));
    the_only_one(facts.inventory, remaining)
}

/// Narrows files that all have the exercise's name, such as `sum.py`, `Sum.py` and `tests/sum.py`.
fn narrow_namesakes(facts: &Facts, remaining: &mut Vec<&str>) {
    prefer(remaining, |path| facts.inventory.tree.is_loose(path));
    keep_lowest(remaining, |path| count_draft_or_test_words(folder_of(path)));
    keep_lowest(remaining, depth);
    // Beside `sum.py`, a `sum-1.py` may be the later upload, and the first only a stub.
    let is_any_renumbered = remaining
        .iter()
        .any(|path| facts.inventory.as_authored(path) != *path);
    if is_any_renumbered {
        prefer(remaining, |path| facts.could_read_the_input(path));
    }
    prefer(remaining, |path| has_exact_name(path, facts.exercise));
}

/// Narrows files of which none has just the exercise's name.
fn narrow_other_names<'a>(
    facts: &Facts,
    mut remaining: Vec<&'a str>,
) -> Result<Vec<&'a str>, AmbiguousFiles> {
    prefer(&mut remaining, |path| {
        count_draft_or_test_words(path) == 0 && facts.uses_file_with_exercise_name(path)
    });
    remaining = weigh_look_alikes(facts, remaining)?;
    prefer(&mut remaining, |path| facts.inventory.tree.is_loose(path));
    // Nothing more tells which of two versions, such as `sum_v1.py` and `sum_v2.py`, was meant.
    if facts.name_match(remaining[0]) != NameMatch::Name {
        narrow_unrelated_names(facts, &mut remaining);
    }
    Ok(remaining)
}

/// Narrows files whose names say nothing of the exercise, such as `main.py` and `scratch.py`.
fn narrow_unrelated_names(facts: &Facts, remaining: &mut Vec<&str>) {
    // Having the fewest words like `old` or `test` weighs the same as reading the input. Where the
    // two point at different files, neither decides.
    let fewest_telltales = remaining
        .iter()
        .map(|path| count_draft_or_test_words(path))
        .min();
    keep_highest(remaining, |path| {
        let has_fewest_telltales = Some(count_draft_or_test_words(path)) == fewest_telltales;
        u8::from(has_fewest_telltales) + u8::from(facts.could_read_the_input(path))
    });
    prefer(remaining, |path| facts.is_listed(path));
    // A broken draft loses. A broken `main` may well be the answer.
    prefer(remaining, |path| {
        facts.parses_cleanly(path) || facts.is_called_main(path)
    });
    if remaining.iter().map(|path| file_name(path)).all_equal() {
        prefer_the_outermost(remaining);
    }
}

/// Keeps `main.c` over `v1/main.c`, but both of `v1/main.c` and `final/main.c`.
fn prefer_the_outermost(remaining: &mut Vec<&str>) {
    let folders = remaining.iter().map(|path| folder_of(path));
    let outermost = folders.min_by_key(|folder| folder.len()).unwrap_or("");
    if remaining.iter().all(|path| path.starts_with(outermost)) {
        prefer(remaining, |path| folder_of(path) == outermost);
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
