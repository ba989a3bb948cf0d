//! Weighs the files whose names are only like the exercise's against those with other names.
//!
//! For the exercise `sum`, a look-alike is a `sum_v1.c` or a `test_sum.py`. A challenger is a file
//! such as `main.c`, which could be the answer in its place. A look-alike usually wins. It yields
//! to better evidence, and ties with evidence as good.

use super::{copies::the_only_one, facts::Facts, names::NameMatch};
use crate::language::project::{AmbiguousFiles, count_draft_or_test_words, keep_highest};
use crate::model::file_name;
use std::collections::BTreeSet;

/// Whom the evidence favours.
enum Favoured {
    /// The candidates with the strongest `NameMatch`, since nothing speaks against their names.
    BestNamed,
    /// The look-alikes that are no mere tools.
    LookAlikes,
    Challengers,
    /// No one: there is as much to say for either side.
    Neither,
}

/// Returns the candidates that the evidence favours. Fails with a tie if it favours neither side,
/// unless the files are all copies.
pub fn weigh_look_alikes<'a>(
    facts: &Facts,
    remaining: Vec<&'a str>,
) -> Result<Vec<&'a str>, AmbiguousFiles> {
    let mut look_alikes: BTreeSet<&str> = remaining.iter().copied().collect();
    look_alikes.retain(|path| facts.name_match(path) == NameMatch::Name);
    let mut challengers: BTreeSet<&str> = remaining.iter().copied().collect();
    challengers.retain(|path| is_a_challenger(facts, path, &look_alikes));
    look_alikes.retain(|path| !is_a_tool(facts, path, &challengers));

    match favoured(facts, &look_alikes, &challengers) {
        Favoured::BestNamed => Ok(best_named(facts, remaining)),
        Favoured::LookAlikes => Ok(Vec::from_iter(look_alikes)),
        Favoured::Challengers => Ok(best_named(facts, Vec::from_iter(challengers))),
        Favoured::Neither => {
            let both = look_alikes.into_iter().chain(challengers).collect();
            Ok(vec![the_only_one(facts.inventory, both)?])
        }
    }
}

fn favoured(facts: &Facts, look_alikes: &BTreeSet<&str>, challengers: &BTreeSet<&str>) -> Favoured {
    if challengers.is_empty() {
        return Favoured::BestNamed;
    }
    if look_alikes.is_empty() {
        return Favoured::Challengers;
    }
    // A Makefile that lists only one side settles it.
    let is_look_alike_listed = look_alikes.iter().any(|path| facts.is_listed(path));
    let is_challenger_listed = challengers.iter().any(|path| facts.is_listed(path));
    if is_look_alike_listed && !is_challenger_listed {
        return Favoured::BestNamed;
    }
    if is_challenger_listed && !is_look_alike_listed {
        return Favoured::Challengers;
    }
    // Either of these casts doubt on the look-alikes, and both together overturn them.
    let are_all_set_aside = look_alikes
        .iter()
        .all(|path| is_named_as_a_draft_or_test(path));
    let is_challenged_by_main = challengers.iter().any(|path| facts.is_called_main(path));
    if are_all_set_aside && is_challenged_by_main {
        Favoured::Challengers
    } else if are_all_set_aside || is_challenged_by_main {
        Favoured::Neither
    } else {
        Favoured::LookAlikes
    }
}

/// Whether a file under an unrelated name could be the answer in place of the look-alikes.
fn is_a_challenger(facts: &Facts, path: &str, look_alikes: &BTreeSet<&str>) -> bool {
    !look_alikes.is_empty()
        && !look_alikes.contains(path)
        && !is_named_as_a_draft_or_test(path)
        && facts.could_read_the_input(path)
        && !facts.is_built_on_any(path, look_alikes)
}

/// Whether a look-alike only tests one of its challengers, or makes input for it.
fn is_a_tool(facts: &Facts, path: &str, challengers: &BTreeSet<&str>) -> bool {
    let ignores_the_input = facts.parses_cleanly(path) && !facts.could_read_the_input(path);
    ignores_the_input
        || (is_named_as_a_draft_or_test(path) && facts.is_built_on_any(path, challengers))
}

/// Whether the file's own name has a word such as `old` or `test`.
fn is_named_as_a_draft_or_test(path: &str) -> bool {
    count_draft_or_test_words(file_name(path)) > 0
}

/// Keeps the paths with the strongest `NameMatch`.
fn best_named<'a>(facts: &Facts, mut paths: Vec<&'a str>) -> Vec<&'a str> {
    keep_highest(&mut paths, |path| facts.name_match(path));
    paths
}
