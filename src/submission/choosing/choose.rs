//! Picks the candidate that starts the program, or that holds the functions that the cases call.
//!
//! The rules here go by what a file does. `settle` then decides among those that do as well as one
//! another. Last, the choice is checked against the files that lost, in case one of them is the
//! real answer in an unfinished state.

use super::{
    candidates::with_their_users, copies::the_only_one, facts::Facts,
    look_alikes::weigh_look_alikes, names::Claim, settle::settle,
};
use crate::language::project::{
    AmbiguousFiles, aside_marks, keep_highest, keep_lowest, old_copy_marks, prefer,
};
use crate::model::{file_name, folder_of};

pub struct ChosenFiles<'a> {
    /// The file that starts the program.
    pub main: &'a str,
    /// The one whose functions are called, if that is another.
    pub library: Option<&'a str>,
}

impl<'a> ChosenFiles<'a> {
    fn just(main: &'a str) -> Self {
        ChosenFiles {
            main,
            library: None,
        }
    }
}

/// There has to be at least one candidate.
pub fn choose<'a>(
    facts: &Facts<'a>,
    candidates: &[&'a str],
) -> Result<ChosenFiles<'a>, AmbiguousFiles> {
    if facts.inventory.is_of_one_named_file() {
        return Ok(ChosenFiles::just(candidates[0]));
    }
    if !facts.exercise.has_calls() {
        return choose_program(facts, candidates).map(ChosenFiles::just);
    }
    let library = choose_library(facts, candidates)?;
    if facts.exercise.has_runs()
        && let Ok(main) = choose_program(facts, candidates)
        && facts.is_built_on(main, library)
    {
        let library = Some(library);
        return Ok(ChosenFiles { main, library });
    }
    Ok(ChosenFiles::just(library))
}

fn choose_program<'a>(
    facts: &Facts<'a>,
    candidates: &[&'a str],
) -> Result<&'a str, AmbiguousFiles> {
    // A lone source needs no parsing.
    if facts.inventory.sources.len() == 1 {
        return the_only_one(facts.inventory, candidates.into());
    }
    let (mut left, without_entry): (Vec<&str>, Vec<&str>) = with_their_users(facts, candidates)
        .into_iter()
        .partition(|path| facts.is_program(path));
    if left.is_empty() {
        return choose_library(facts, candidates);
    }
    keep_lowest(&mut left, |path| old_copy_marks(folder_of(path)));
    prefer(&mut left, |path| !facts.is_a_harness(path));
    prefer(&mut left, |path| !facts.is_helper(path));
    let chosen = settle(facts, left)?;
    unless_a_draft(facts, chosen, without_entry)
}

fn choose_library<'a>(
    facts: &Facts<'a>,
    candidates: &[&'a str],
) -> Result<&'a str, AmbiguousFiles> {
    let mut left = candidates.to_vec();
    keep_lowest(&mut left, |path| old_copy_marks(folder_of(path)));
    if left.len() < 2 || left.iter().any(|path| facts.has_its_name(path)) {
        return settle(facts, left);
    }
    let mut without_functions = left.clone();
    without_functions.retain(|path| facts.count_offered(path) == 0);
    prefer(&mut left, |path| facts.count_offered(path) > 0);
    let with_functions = left.clone();

    prefer_those_that_gather(facts, &mut left);
    left = weigh_look_alikes(facts, left)?;
    // Of two versions, the more complete is no likelier to be the one that was meant.
    if left.iter().all(|path| facts.claim(path) < Claim::Name) {
        keep_highest(&mut left, |path| facts.count_offered(path));
    }
    prefer(&mut left, |path| facts.defines_any_wanted(path));
    prefer(&mut left, |path| !facts.has_users(path));
    let chosen = settle(facts, left)?;

    require_whole(facts, chosen, with_functions)?;
    unless_a_draft(facts, chosen, without_functions)
}

/// Functions that are spread over several files are called through one that imports them all.
fn prefer_those_that_gather(facts: &Facts, left: &mut Vec<&str>) {
    let mut present = facts.wanted.clone();
    present.retain(|name| left.iter().any(|path| facts.defines(path, name)));
    let are_in_one_file = left
        .iter()
        .any(|path| present.iter().all(|name| facts.defines(path, name)));
    if !are_in_one_file {
        prefer(left, |path| {
            present.iter().all(|name| facts.offers(path, name))
        });
    }
}

/// A function that is in another file is not missing, though it cannot be called from this one.
fn require_whole<'a>(
    facts: &Facts,
    chosen: &'a str,
    mut others: Vec<&'a str>,
) -> Result<(), AmbiguousFiles> {
    let mut lacking = facts.wanted.clone();
    lacking.retain(|name| !facts.offers(chosen, name));
    others.retain(|path| aside_marks(path) <= aside_marks(chosen));
    others.retain(|path| lacking.iter().any(|name| facts.defines(path, name)));
    if others.is_empty() {
        return Ok(());
    }
    others.insert(0, chosen);
    Err(AmbiguousFiles::of(others))
}

/// A draft or an example does not stand in for the real file just because that one is `idle`: it
/// has no entry point, or none of the functions.
fn unless_a_draft<'a>(
    facts: &Facts,
    chosen: &'a str,
    mut idle: Vec<&'a str>,
) -> Result<&'a str, AmbiguousFiles> {
    idle.retain(|path| may_be_the_real_file(facts, path, chosen));
    match idle[..] {
        [] => Ok(chosen),
        [real] if is_an_old_copy_of(facts, chosen, real) => Ok(real),
        _ => {
            idle.push(chosen);
            Err(AmbiguousFiles::of(idle))
        }
    }
}

/// Whether it is better named than the chosen file, and no part of the same program.
fn may_be_the_real_file(facts: &Facts, path: &str, chosen: &str) -> bool {
    let is_well_named =
        facts.has_its_name(path) || (facts.is_called_main(path) && facts.has_functions(path));
    is_well_named
        && aside_marks(path) < aside_marks(chosen)
        && !facts.is_built_on(path, chosen)
        && !facts.is_built_on(chosen, path)
}

fn is_an_old_copy_of(facts: &Facts, copy: &str, real: &str) -> bool {
    let is_a_version = facts.has_its_name(real) || file_name(real) == file_name(copy);
    is_a_version && old_copy_marks(copy) > old_copy_marks(real)
}
