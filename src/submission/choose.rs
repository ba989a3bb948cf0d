//! Picks the file that starts the program, or that holds the functions, among a student's files.
//!
//! Each step keeps the candidates that one fact favours. Where different files are left at the end,
//! none is picked: a teacher can tell them apart, and a guess could be a wrong grade.

use super::{
    candidates::with_their_users,
    catalogue::Catalogue,
    facts::Facts,
    names::{Claim, is_exact},
};
use crate::language::project::{Tie, aside_marks, keep_highest, old_copy_marks};
use crate::model::{file_name, folder_of};
use std::{cmp::Reverse, collections::BTreeSet};

/// The candidate that starts the program.
pub fn program<'a>(facts: &Facts<'a>, candidates: &[&'a str]) -> Result<&'a str, Tie> {
    if facts.catalogue.sources.len() == 1 {
        return only(facts.catalogue, candidates.into());
    }
    let all = with_their_users(facts, candidates);
    let (mut left, idle): (Vec<&str>, _) = all.iter().partition(|path| facts.is_program(path));
    if left.is_empty() {
        return library(facts, candidates);
    }
    keep_highest(&mut left, |path| Reverse(old_copy_marks(folder_of(path))));
    keep_highest(&mut left, |path| !facts.is_a_harness(path));
    keep_highest(&mut left, |path| !facts.is_helper(path));
    let chosen = settle(facts, left)?;
    unless_a_draft(facts, chosen, idle)
}

/// The candidate that holds the functions that the cases call.
pub fn library<'a>(facts: &Facts<'a>, candidates: &[&'a str]) -> Result<&'a str, Tie> {
    let mut left = candidates.to_vec();
    keep_highest(&mut left, |path| Reverse(old_copy_marks(folder_of(path))));
    if left.len() < 2 || left.iter().any(|path| facts.has_its_name(path)) {
        return settle(facts, left);
    }
    let idle = left
        .iter()
        .copied()
        .filter(|path| facts.count_offered(path) == 0)
        .collect();
    keep_highest(&mut left, |path| facts.count_offered(path) > 0);
    let offering = left.clone();
    keep_those_that_gather(facts, &mut left);
    left = weigh_look_alikes(facts, left)?;
    // Of two versions, the more complete is no likelier to be the one that was meant.
    if left.iter().all(|path| facts.claim(path) < Claim::Name) {
        keep_highest(&mut left, |path| facts.count_offered(path));
    }
    keep_highest(&mut left, |path| facts.defines_any_wanted(path));
    keep_highest(&mut left, |path| !facts.has_users(path));
    let chosen = settle(facts, left)?;
    require_whole(facts, chosen, offering)?;
    unless_a_draft(facts, chosen, idle)
}

/// Functions that are spread over several files are called through one that imports them all.
fn keep_those_that_gather(facts: &Facts, left: &mut Vec<&str>) {
    let mut present = facts.wanted.clone();
    present.retain(|name| left.iter().any(|path| facts.defines(path, name)));
    let are_in_one = left
        .iter()
        .any(|path| present.iter().all(|name| facts.defines(path, name)));
    if !are_in_one {
        keep_highest(left, |path| {
            present.iter().all(|name| facts.offers(path, name))
        });
    }
}

/// A function that is in another file is not missing, though it cannot be called from this one.
fn require_whole(facts: &Facts, chosen: &str, mut others: Vec<&str>) -> Result<(), Tie> {
    let mut lacking = facts.wanted.clone();
    lacking.retain(|name| !facts.offers(chosen, name));
    others.retain(|path| aside_marks(path) <= aside_marks(chosen));
    others.retain(|path| lacking.iter().any(|name| facts.defines(path, name)));
    if others.is_empty() {
        Ok(())
    } else {
        Err(Tie::of([chosen].into_iter().chain(others)))
    }
}

/// A draft or an example does not stand in for the real file just because that one is `idle`: it
/// has no entry point, or none of the functions.
fn unless_a_draft<'a>(
    facts: &Facts,
    chosen: &'a str,
    mut idle: Vec<&'a str>,
) -> Result<&'a str, Tie> {
    idle.retain(|path| {
        facts.has_its_name(path) || (facts.is_called_main(path) && facts.has_functions(path))
    });
    idle.retain(|path| aside_marks(path) < aside_marks(chosen));
    idle.retain(|path| !are_connected(facts, path, chosen));
    let [real, ..] = idle[..] else {
        return Ok(chosen);
    };
    let is_a_version = facts.has_its_name(real) || file_name(real) == file_name(chosen);
    if is_a_version && idle.len() == 1 && old_copy_marks(chosen) > old_copy_marks(real) {
        return Ok(real);
    }
    Err(Tie::of(idle.into_iter().chain([chosen])))
}

fn are_connected(facts: &Facts, one: &str, other: &str) -> bool {
    facts.is_built_on(one, &[other].into()) || facts.is_built_on(other, &[one].into())
}

fn settle<'a>(facts: &Facts, mut left: Vec<&'a str>) -> Result<&'a str, Tie> {
    if left.len() < 2 {
        return only(facts.catalogue, left);
    }
    let all: BTreeSet<&str> = left.iter().copied().collect();
    left.retain(|path| !facts.is_exported_from_one_of(path, &all));
    keep_highest(&mut left, |path| facts.has_its_name(path));
    let is_exactly_named = facts.has_its_name(left[0]);
    if !is_exactly_named {
        keep_highest(&mut left, |path| {
            aside_marks(path) == 0 && facts.uses_the_named_file(path)
        });
        left = weigh_look_alikes(facts, left)?;
    }
    keep_highest(&mut left, |path| {
        !facts.catalogue.tree.unpacked.contains(path)
    });
    if is_exactly_named {
        settle_exact_names(facts, &mut left);
    } else if facts.claim(left[0]) != Claim::Name {
        settle_other_names(facts, &mut left);
    }
    keep_highest(&mut left, |path| facts.is_listed(path));
    only(facts.catalogue, left)
}

/// Keeps the files with the best claim by name. A name that is only like the exercise's, such as
/// `sum_v1.c` or `test_sum.py`, yields to better evidence, and ties with evidence as good.
fn weigh_look_alikes<'a>(facts: &Facts, mut left: Vec<&'a str>) -> Result<Vec<&'a str>, Tie> {
    let mut alike: BTreeSet<&str> = left.iter().copied().collect();
    alike.retain(|path| facts.claim(path) == Claim::Name);
    let mut rivals: BTreeSet<&str> = left.iter().copied().collect();
    rivals.retain(|path| !alike.is_empty() && is_a_rival(facts, path, &alike));
    alike.retain(|path| !is_a_tool(facts, path, &rivals));

    let is_alike_listed = alike.iter().any(|path| facts.is_listed(path));
    let is_rival_listed = rivals.iter().any(|path| facts.is_listed(path));
    let are_all_marked = alike.iter().all(|path| aside_marks(file_name(path)) > 0);
    let has_main = rivals.iter().any(|path| facts.is_called_main(path));
    if rivals.is_empty() || (is_alike_listed && !is_rival_listed) {
        keep_highest(&mut left, |path| facts.claim(path));
        return Ok(left);
    }
    if alike.is_empty() || (is_rival_listed && !is_alike_listed) || (are_all_marked && has_main) {
        left = rivals.into_iter().collect();
        keep_highest(&mut left, |path| facts.claim(path));
        return Ok(left);
    }
    if are_all_marked || has_main {
        let both = alike.into_iter().chain(rivals).collect();
        return Ok(vec![only(facts.catalogue, both)?]);
    }
    Ok(alike.into_iter().collect())
}

/// Whether a file under an unrelated name could be the answer in place of the look-alikes.
fn is_a_rival(facts: &Facts, path: &str, alike: &BTreeSet<&str>) -> bool {
    !alike.contains(path)
        && aside_marks(file_name(path)) == 0
        && facts.could_read_the_input(path)
        && !facts.is_built_on(path, alike)
}

/// Whether a look-alike only tests one of its rivals, or makes input for it.
fn is_a_tool(facts: &Facts, path: &str, rivals: &BTreeSet<&str>) -> bool {
    let ignores_the_input = facts.is_sound(path) && !facts.could_read_the_input(path);
    ignores_the_input || (aside_marks(file_name(path)) > 0 && facts.is_built_on(path, rivals))
}

fn settle_exact_names(facts: &Facts, left: &mut Vec<&str>) {
    keep_highest(left, |path| Reverse(aside_marks(folder_of(path))));
    keep_highest(left, |path| Reverse(path.matches('/').count()));
    if left
        .iter()
        .any(|path| facts.catalogue.as_authored(path) != *path)
    {
        keep_highest(left, |path| facts.could_read_the_input(path));
    }
    keep_highest(left, |path| is_exact(path, facts.exercise));
}

fn settle_other_names(facts: &Facts, left: &mut Vec<&str>) {
    // Where the two facts point at different files, neither decides.
    let fewest_marks = left.iter().map(|path| aside_marks(path)).min();
    keep_highest(left, |path| {
        let is_unmarked = Some(aside_marks(path)) == fewest_marks;
        u8::from(is_unmarked) + u8::from(facts.could_read_the_input(path))
    });
    keep_highest(left, |path| facts.is_listed(path));
    keep_highest(left, |path| {
        facts.is_sound(path) || facts.is_called_main(path)
    });
    if left
        .iter()
        .all(|path| file_name(path) == file_name(left[0]))
    {
        let outermost = left
            .iter()
            .map(|path| folder_of(path))
            .min_by_key(|it| it.len());
        let outermost = outermost.unwrap_or("");
        if left.iter().all(|path| path.starts_with(outermost)) {
            keep_highest(left, |path| folder_of(path) == outermost);
        }
    }
}

/// The one file that is left. Copies of it count as one, unless their helpers could differ.
fn only<'a>(catalogue: &Catalogue, mut left: Vec<&'a str>) -> Result<&'a str, Tie> {
    left.sort_by_key(|path| folder_of(path).len());
    match left[..] {
        [one] => Ok(one),
        [first, ..] if are_copies(catalogue, &left) => Ok(first),
        _ => Err(Tie::of(left)),
    }
}

fn are_copies(catalogue: &Catalogue, paths: &[&str]) -> bool {
    let first = with_its_helpers(catalogue, paths[0]);
    paths[1..]
        .iter()
        .all(|other| with_its_helpers(catalogue, other) == first)
}

/// The texts of a file and of all that it needs.
fn with_its_helpers(catalogue: &Catalogue, path: &str) -> Vec<String> {
    let project = catalogue.project(path);
    let files = [path.to_string()]
        .into_iter()
        .chain(project.dependencies(path));
    files
        .map(|file| project.sources.text(&file).to_string())
        .collect()
}
