//! Picks the candidate that starts the program, or that holds the functions that the cases call.
//!
//! The rules here go by what a file does. `settle` then decides among those that do as well as one
//! another. Last, the choice is checked against the files that lost, in case one of them is the
//! real answer in an unfinished state.

use super::{
    candidates::with_their_users, copies::the_only_one, facts::Facts,
    look_alikes::weigh_look_alikes, names::NameMatch, settle::settle,
};
use crate::language::project::{
    AmbiguousFiles, count_draft_or_test_words, count_old_copy_words, keep_highest, keep_lowest,
    prefer,
};
use crate::model::{file_name, folder_of};

pub struct ChosenFiles<'a> {
    /// The file that starts the program.
    pub main: &'a str,
    /// The file whose functions the cases call, if that is not `main`.
    pub library: Option<&'a str>,
}

impl<'a> ChosenFiles<'a> {
    pub fn just(main: &'a str) -> Self {
        ChosenFiles {
            main,
            library: None,
        }
    }
}

/// Picks the files that answer the exercise, or fails with those that tie. `candidates` must not be
/// empty.
pub fn choose<'a>(
    facts: &Facts<'a>,
    candidates: &[&'a str],
) -> Result<ChosenFiles<'a>, AmbiguousFiles> {
    if facts.inventory.is_one_named_file() {
        return Ok(ChosenFiles::just(candidates[0]));
    }
    if !facts.exercise.uses_definitions() {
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

/// Picks the file that starts the program. If none has an entry point, picks as for a library.
fn choose_program<'a>(
    facts: &Facts<'a>,
    candidates: &[&'a str],
) -> Result<&'a str, AmbiguousFiles> {
    // A lone source needs no parsing.
    if facts.inventory.sources.len() == 1 {
        return the_only_one(facts.inventory, candidates.into());
    }
    let (mut remaining, without_entry): (Vec<&str>, Vec<&str>) =
        with_their_users(facts, candidates)
            .into_iter()
            .partition(|path| facts.is_program(path));
    if remaining.is_empty() {
        return choose_library(facts, candidates);
    }
    keep_lowest(&mut remaining, |path| count_old_copy_words(folder_of(path)));
    prefer(&mut remaining, |path| !facts.is_a_harness(path));
    prefer(&mut remaining, |path| !facts.is_helper(path));
    let chosen = settle(facts, remaining)?;
    check_against_unfinished(facts, chosen, without_entry)
}

/// Picks the file whose functions the cases call.
fn choose_library<'a>(
    facts: &Facts<'a>,
    candidates: &[&'a str],
) -> Result<&'a str, AmbiguousFiles> {
    let mut remaining = candidates.to_vec();
    keep_lowest(&mut remaining, |path| count_old_copy_words(folder_of(path)));
    if remaining.len() < 2 || remaining.iter().any(|path| facts.has_exercise_name(path)) {
        return settle(facts, remaining);
    }
    let mut without_functions = remaining.clone();
    without_functions.retain(|path| facts.count_offered(path) == 0);
    prefer(&mut remaining, |path| facts.count_offered(path) > 0);
    let mut definers = remaining.clone();
    definers.retain(|path| facts.defines_any_wanted(path));
    if definers.len() > 1 && facts.are_modules_of_one_program(&definers) {
        return Ok(definers[0]);
    }
    let with_functions = remaining.clone();

    prefer_files_that_import_the_rest(facts, &mut remaining);
    remaining = weigh_look_alikes(facts, remaining)?;
    // Of two versions, the more complete is no likelier to be the one that was meant.
    if remaining
        .iter()
        .all(|path| facts.name_match(path) < NameMatch::Name)
    {
        keep_highest(&mut remaining, |path| facts.count_offered(path));
    }
    prefer(&mut remaining, |path| facts.defines_any_wanted(path));
    // A case's code needs names too, which are not among the wanted ones.
    let mut for_the_code = remaining.clone();
    for_the_code.retain(|path| facts.defines_any_needed(path));
    if for_the_code.len() == 1 {
        remaining = for_the_code;
    }
    prefer(&mut remaining, |path| !facts.has_users(path));
    prefer(&mut remaining, |path| facts.defines_any_needed(path));
    let chosen = settle(facts, remaining)?;

    if !facts.inventory.project(chosen).links_by_definition() {
        require_no_function_elsewhere(facts, chosen, with_functions)?;
    }
    check_against_unfinished(facts, chosen, without_functions)
}

/// Prefers the files that offer all the wanted functions, where those are spread over several
/// files. They can then be called only through a file that imports them all.
fn prefer_files_that_import_the_rest(facts: &Facts, remaining: &mut Vec<&str>) {
    let mut defined_somewhere = facts.wanted.clone();
    defined_somewhere.retain(|name| remaining.iter().any(|path| facts.defines(path, name)));
    let are_in_one_file = remaining.iter().any(|path| {
        defined_somewhere
            .iter()
            .all(|name| facts.defines(path, name))
    });
    if !are_in_one_file {
        prefer(remaining, |path| {
            defined_somewhere
                .iter()
                .all(|name| facts.offers(path, name))
        });
    }
}

/// Fails with a tie if one of `others` defines a wanted function that `chosen` lacks. That function
/// is not missing, though it cannot be called through `chosen`. A file whose path looks more like a
/// draft or a test than the chosen one's does not count.
fn require_no_function_elsewhere<'a>(
    facts: &Facts,
    chosen: &'a str,
    mut others: Vec<&'a str>,
) -> Result<(), AmbiguousFiles> {
    let mut lacking = facts.wanted.clone();
    lacking.retain(|name| !facts.offers(chosen, name));
    others.retain(|path| count_draft_or_test_words(path) <= count_draft_or_test_words(chosen));
    others.retain(|path| lacking.iter().any(|name| facts.defines(path, name)));
    if others.is_empty() {
        return Ok(());
    }
    others.insert(0, chosen);
    Err(AmbiguousFiles::of(others))
}

/// Checks that `chosen` is not a draft or an example that won only because the real file is
/// `unfinished`: it has no entry point, or none of the functions.
///
/// Returns `chosen` if no unfinished file may be the real one, and the real file if `chosen` is an
/// old copy of it. Anything else is a tie.
fn check_against_unfinished<'a>(
    facts: &Facts,
    chosen: &'a str,
    mut unfinished: Vec<&'a str>,
) -> Result<&'a str, AmbiguousFiles> {
    unfinished.retain(|path| may_be_the_real_file(facts, path, chosen));
    match unfinished[..] {
        [] => Ok(chosen),
        [real] if is_an_old_copy_of(facts, chosen, real) => Ok(real),
        _ => {
            unfinished.push(chosen);
            Err(AmbiguousFiles::of(unfinished))
        }
    }
}

/// Whether `path` is better named than the chosen file, and no part of the same program.
fn may_be_the_real_file(facts: &Facts, path: &str, chosen: &str) -> bool {
    let is_well_named =
        facts.has_exercise_name(path) || (facts.is_called_main(path) && facts.has_functions(path));
    is_well_named
        && count_draft_or_test_words(path) < count_draft_or_test_words(chosen)
        && !facts.is_built_on(path, chosen)
        && !facts.is_built_on(chosen, path)
}

fn is_an_old_copy_of(facts: &Facts, copy: &str, real: &str) -> bool {
    let is_a_version = facts.has_exercise_name(real) || file_name(real) == file_name(copy);
    is_a_version && count_old_copy_words(copy) > count_old_copy_words(real)
}
