//! Which exercise a file is named for, under the names that people really give it.
//!
//! Names are compared by their keys, in which letter case, accents and separators do not count. A
//! longer name holds the key of each run of its words, so `Ana - Hitbox (2).py` holds `hitbox`.

use crate::model::{
    Exercise, file_name, folder_of, lowercase_extension, stem,
    text::{captures, name_key, name_parts, parted_at_capitals},
};
use crate::submission::decoding::{language_of, without_txt};
use std::collections::BTreeSet;

/// How many words of a name are looked at.
const MAX_PARTS: usize = 24;
/// The ending of the name to ask for, where neither the exercise nor the submission suggests one.
const USUAL_ENDING: &str = "py";
/// Matches a name, a dash with one or two digits, and perhaps an ending, as in `sum-1.py`.
const RENUMBERED: &str = r"^(.*[^/])-\d{1,2}(\.[^./]+)?$";

/// How strongly a path suggests that its file answers one exercise, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameMatch {
    /// The path is named for another exercise of the pack.
    Rival,
    /// The path is named for no exercise.
    Open,
    /// A folder around the file is named like the exercise.
    Folder,
    /// The file itself is named like the exercise.
    Name,
}

/// Tells how strongly a path is named for the exercise.
///
/// The file's name is tried first, and then its folders from the inside out. The first that holds
/// any exercise's name decides. If it holds several, the longest wins: `sum_list.py` is named for
/// `sum_list`, and not for `sum`.
pub fn name_match(path: &str, exercise: &Exercise) -> NameMatch {
    let own_keys: Vec<String> = accepted_stems(exercise).map(key_of).collect();
    // What a match is worth: the file's own name comes first, and then its folders.
    let mut own_claim = NameMatch::Name;
    for name in names_along(path) {
        let keys = keys_within(&parted_at_capitals(name));
        if let Some(own_length) = longest_length(&keys, |key| own_keys.contains(key)) {
            let rival_length = longest_rival(&keys, exercise).unwrap_or(0);
            if rival_length > own_length {
                return NameMatch::Rival;
            }
            return own_claim;
        }
        // Here the name is not split at its capitals. A class may be called `MyStack` for all sorts
        // of reasons, so that alone does not give its file to the exercise `stack`.
        if longest_rival(&keys_within(name), exercise).is_some() {
            return NameMatch::Rival;
        }
        own_claim = NameMatch::Folder;
    }
    NameMatch::Open
}

/// Returns the length of the longest key that is another exercise's, if any is.
fn longest_rival(keys: &BTreeSet<String>, exercise: &Exercise) -> Option<usize> {
    longest_length(keys, |key| {
        exercise.rivals.contains(key) && *key != key_of(&exercise.id)
    })
}

fn longest_length(keys: &BTreeSet<String>, is_wanted: impl Fn(&String) -> bool) -> Option<usize> {
    keys.iter()
        .filter(|key| is_wanted(key))
        .map(String::len)
        .max()
}

/// Reduces a name to its key, in which letter case, accents and separators do not count.
pub fn key_of(name: &str) -> String {
    name_key(&name_parts(name))
}

/// Collects the keys that the file's name and its folders' names hold.
pub fn keys_along(path: &str) -> BTreeSet<String> {
    names_along(path)
        .flat_map(|name| keys_within(&parted_at_capitals(name)))
        .collect()
}

/// Yields the file's stem, and then its folders from the inside out.
fn names_along(path: &str) -> impl Iterator<Item = &str> {
    let folders = folder_of(path).rsplit('/');
    [stem(without_txt(path))].into_iter().chain(folders)
}

/// Collects the key of every run of words in a name: `ana_hitbox2` holds `hitbox`, but `ex10` does
/// not hold `ex1`.
fn keys_within(name: &str) -> BTreeSet<String> {
    let mut parts = name_parts(name);
    parts.truncate(MAX_PARTS);
    let mut keys = BTreeSet::new();
    for first in 0..parts.len() {
        for last in first..parts.len() {
            keys.insert(name_key(&parts[first..=last]));
        }
    }
    keys
}

/// Yields the file names that the exercise accepts, without their endings.
pub fn accepted_stems(exercise: &Exercise) -> impl Iterator<Item = &str> {
    let names = exercise.file_names.iter();
    // In a name such as `ex1.2`, what follows the dot is no ending.
    names.map(|name| match language_of(name, &exercise.languages) {
        Some(_) => stem(name),
        None => name,
    })
}

/// Whether the file is a source in a language that the exercise takes.
pub fn is_in_accepted_language(path: &str, exercise: &Exercise) -> bool {
    let Some(language) = language_of(path, &exercise.languages) else {
        return false;
    };
    // An accepted name with no ending takes every language.
    exercise.file_names.iter().any(|name| {
        let wanted = language_of(name, &exercise.languages);
        wanted.is_none_or(|wanted| wanted == language)
    })
}

/// Whether the file has an accepted name, letter for letter.
pub fn has_exact_name(path: &str, exercise: &Exercise) -> bool {
    let ending = lowercase_extension(path);
    accepted_stems(exercise).any(|name| file_name(path) == format!("{name}.{ending}"))
}

/// Returns the file name to ask the student for. If the exercise gives no ending, the name takes
/// that of the path that was `found`, or else `USUAL_ENDING`.
pub fn wanted_name(exercise: &Exercise, found: Option<&str>) -> String {
    let first = exercise.file_names.first().cloned().unwrap_or_default();
    if language_of(&first, &exercise.languages).is_some() {
        return first;
    }
    match found {
        Some(path) => format!("{first}.{}", lowercase_extension(without_txt(path))),
        None => format!("{first}.{USUAL_ENDING}"),
    }
}

/// Returns the path that a file may have had before it was uploaded again: `hitbox.py` for
/// `hitbox-1.py`. Returns `None` if the name ends in no such number.
pub fn before_renumbering(path: &str) -> Option<String> {
    let groups = captures(RENUMBERED, path)?;
    Some(groups[1..].concat())
}

#[cfg(test)]
mod tests {
    use super::{before_renumbering, key_of, keys_along};

    fn holds(path: &str, name: &str) -> bool {
        keys_along(path).contains(&key_of(name))
    }

    #[test]
    fn a_path_holds_a_name_however_it_is_spelled() {
        assert!(holds("Hitbox (1).py", "hitbox"));
        assert!(holds("ana_hitbox2.py.txt", "hitbox"));
        assert!(holds("MyGradePoint.java", "grade_point"));
        assert!(holds("Questão 1/main.c", "questao1"));
    }

    #[test]
    fn a_path_holds_a_name_only_at_the_edges_of_its_words() {
        assert!(!holds("ex10.py", "ex1"));
        assert!(!holds("ex1_1.py", "ex11"));
        assert!(!holds("forward.py", "war"));
    }

    #[test]
    fn only_a_small_number_after_a_dash_is_a_platforms() {
        assert_eq!(before_renumbering("list-12.h").unwrap(), "list.h");
        assert_eq!(before_renumbering("Makefile-1").unwrap(), "Makefile");
        assert_eq!(before_renumbering("list-2026.h"), None);
        assert_eq!(before_renumbering("list_1.h"), None);
    }
}
