//! The files of a submission that could answer an exercise.

use super::{
    facts::Facts,
    names::{Claim, accepted_stems, is_allowed, key_of},
};
use crate::language::project::old_copy_marks;
use std::collections::BTreeSet;

/// When the exercise is `alone` in being graded, a file under any name will do, unless that name
/// is another exercise's.
pub fn by_name<'a>(facts: &Facts<'a>, alone: bool) -> Vec<&'a str> {
    let catalogue = facts.catalogue;
    let (paths, least): (BTreeSet<&String>, Claim) = if alone {
        (catalogue.sources.iter().collect(), Claim::Open)
    } else {
        let keys = accepted_stems(facts.exercise).map(key_of);
        (
            keys.flat_map(|key| catalogue.with_key(&key)).collect(),
            Claim::Folder,
        )
    };
    let allowed = paths
        .into_iter()
        .filter(|path| is_allowed(path, facts.exercise));
    allowed
        .filter(|path| facts.claim(path) >= least)
        .map(String::as_str)
        .collect()
}

/// The files named for no exercise that have its functions, as a `list1.py` with all the answers.
pub fn by_definition<'a>(facts: &Facts<'a>) -> Vec<&'a str> {
    if facts.wanted.is_empty() {
        return Vec::new();
    }
    let mut paths = unclaimed(facts);
    paths.retain(|path| facts.count_offered(path) > 0);
    if paths.iter().any(|path| facts.defines_any_wanted(path)) {
        paths
    } else {
        Vec::new()
    }
}

/// The programs that belong to no exercise, as `ex2.py`. Nothing says which one they answer.
pub fn strays<'a>(facts: &Facts<'a>) -> Vec<&'a str> {
    if !facts.exercise.has_runs() {
        return Vec::new();
    }
    let mut paths = unclaimed(facts);
    paths.retain(|path| old_copy_marks(path) == 0);
    paths.retain(|path| facts.defines_any_wanted(path) || may_be_a_whole_answer(facts, path));
    paths
}

fn may_be_a_whole_answer(facts: &Facts, path: &str) -> bool {
    let may_need_no_input = !facts.exercise.has_fixtures() && !facts.is_called_main(path);
    facts.stands_alone(path)
        && (facts.reads_anything(path) || may_need_no_input)
        && !facts.has_users(path)
        && !serves_another_exercise(facts, path)
}

/// A menu that starts the other exercises answers none itself.
fn serves_another_exercise(facts: &Facts, path: &str) -> bool {
    let used = facts.catalogue.project(path).uses(path);
    used.iter().any(|used| facts.claim(used) == Claim::Rival)
}

fn unclaimed<'a>(facts: &Facts<'a>) -> Vec<&'a str> {
    let mut paths = facts.catalogue.without_keys(&facts.exercise.rivals);
    paths.retain(|path| is_allowed(path, facts.exercise));
    paths
}

/// The file named like the exercise may be a part of a program that has another name.
pub fn with_their_users<'a>(facts: &Facts<'a>, candidates: &[&'a str]) -> Vec<&'a str> {
    let mut all: BTreeSet<&str> = candidates.iter().copied().collect();
    let mut pending = candidates.to_vec();
    pending.retain(|path| !facts.stands_alone(path));
    while let Some(path) = pending.pop() {
        for user in facts.catalogue.project(path).users(path) {
            let may_answer = is_allowed(user, facts.exercise) && facts.claim(user) != Claim::Rival;
            if may_answer && all.insert(user) {
                pending.push(user);
            }
        }
    }
    all.into_iter().collect()
}
