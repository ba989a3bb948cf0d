//! The files of a submission that could answer an exercise. Each list is in the order of the paths.

use super::{
    facts::Facts,
    names::{NameMatch, accepted_stems, is_in_accepted_language, key_of},
};
use crate::language::project::count_old_copy_words;
use std::collections::BTreeSet;

/// Lists the sources that are named for this exercise, or lie in a folder that is. This is the rule
/// when several exercises are graded together.
pub fn named_for_the_exercise<'a>(facts: &Facts<'a>) -> Vec<&'a str> {
    let inventory = facts.inventory;
    if inventory.is_one_named_file() {
        let mut paths = the_named_file(facts);
        paths.retain(|path| facts.name_match(path) == NameMatch::Name);
        return paths;
    }
    let mut paths = BTreeSet::new();
    for name in accepted_stems(facts.exercise) {
        paths.extend(inventory.with_key(&key_of(name)));
    }
    paths
        .into_iter()
        .map(String::as_str)
        .filter(|path| {
            is_in_accepted_language(path, facts.exercise)
                && facts.name_match(path) >= NameMatch::Folder
        })
        .collect()
}

/// Lists the sources under any name but another exercise's. This is the rule when only one exercise
/// is graded.
pub fn under_any_name<'a>(facts: &Facts<'a>) -> Vec<&'a str> {
    if facts.inventory.is_one_named_file() {
        return the_named_file(facts);
    }
    let sources = facts.inventory.sources.iter().map(String::as_str);
    sources
        .filter(|path| {
            is_in_accepted_language(path, facts.exercise)
                && facts.name_match(path) != NameMatch::Rival
        })
        .collect()
}

/// Lists just the file that was named on the command line, if the exercise takes its language.
fn the_named_file<'a>(facts: &Facts<'a>) -> Vec<&'a str> {
    let sources = facts.inventory.sources.iter().map(String::as_str);
    sources
        .filter(|path| {
            facts.inventory.is_handed_in(path) && is_in_accepted_language(path, facts.exercise)
        })
        .collect()
}

/// Lists the files that are named for no exercise but have this one's functions, such as a
/// `list1.py` with all the answers.
pub fn by_definition<'a>(facts: &Facts<'a>) -> Vec<&'a str> {
    if facts.wanted.is_empty() {
        return Vec::new();
    }
    let mut paths = unclaimed(facts);
    paths.retain(|path| facts.count_offered(path) > 0);
    // If the files only import the wanted names, those may come from a library.
    if !paths.iter().any(|path| facts.defines_any_wanted(path)) {
        return Vec::new();
    }
    paths.retain(|path| facts.inventory.is_handed_in(path));
    paths
}

/// Lists the programs that are named for no exercise, such as an `ex2.py`, and may answer this one.
/// Nothing says which exercise they do answer.
pub fn strays<'a>(facts: &Facts<'a>) -> Vec<&'a str> {
    if !facts.exercise.has_runs() {
        return Vec::new();
    }
    let mut paths = unclaimed(facts);
    paths.retain(|path| facts.inventory.is_handed_in(path) && count_old_copy_words(path) == 0);
    paths.retain(|path| facts.defines_any_wanted(path) || may_be_a_whole_answer(facts, path));
    paths
}

fn may_be_a_whole_answer(facts: &Facts, path: &str) -> bool {
    // A `main` that reads nothing is most likely the one that an IDE starts a project with.
    let may_need_no_input = !facts.exercise.has_fixtures() && !facts.is_called_main(path);
    facts.is_program_reading_input(path)
        && (facts.reads_anything(path) || may_need_no_input)
        && !facts.has_users(path)
        && !serves_another_exercise(facts, path)
}

/// Whether a file uses one that is named for another exercise. A menu that starts the other
/// exercises answers none itself.
fn serves_another_exercise(facts: &Facts, path: &str) -> bool {
    let used = facts.inventory.project(path).uses(path);
    used.iter()
        .any(|used| facts.name_match(used) == NameMatch::Rival)
}

/// Lists the sources that are named for no exercise of the pack.
fn unclaimed<'a>(facts: &Facts<'a>) -> Vec<&'a str> {
    let mut paths = facts.inventory.without_keys(&facts.exercise.rivals);
    paths.retain(|path| is_in_accepted_language(path, facts.exercise));
    paths
}

/// Returns the candidates and the files that use them, directly or not. A file named like the
/// exercise may be only a part of a program that has another name. The users of a candidate that
/// stands alone are not added.
pub fn with_their_users<'a>(facts: &Facts<'a>, candidates: &[&'a str]) -> Vec<&'a str> {
    let mut all: BTreeSet<&str> = candidates.iter().copied().collect();
    let mut pending = candidates.to_vec();
    pending.retain(|path| !facts.is_program_reading_input(path));
    while let Some(path) = pending.pop() {
        for user in facts.inventory.project(path).direct_users(path) {
            let may_answer = is_in_accepted_language(user, facts.exercise)
                && facts.name_match(user) != NameMatch::Rival;
            if may_answer && all.insert(user) {
                pending.push(user);
            }
        }
    }
    all.into_iter().collect()
}
