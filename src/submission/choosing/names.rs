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

/// The words of a name past this many are not looked at.
const MAX_PARTS: usize = 24;
/// For the name to ask for, where neither the exercise nor the submission suggests an ending.
const USUAL_ENDING: &str = "py";
/// A name, a dash with one or two digits, and perhaps an ending.
const RENUMBERED: &str = r"^(.*[^/])-\d{1,2}(\.[^./]+)?$";

/// How a path speaks for one exercise, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// It is named for another exercise of the pack.
    Rival,
    /// It is named for none.
    Open,
    /// A folder around it is named like the exercise.
    Folder,
    /// The file itself is.
    Name,
}

/// The innermost name that holds any exercise's decides, and within it the longest.
pub fn claim(path: &str, exercise: &Exercise) -> Claim {
    let own_keys: Vec<String> = accepted_stems(exercise).map(key_of).collect();
    // What a match is worth: the file's own name comes first, and then its folders.
    let mut own_claim = Claim::Name;
    for name in names_along(path) {
        let keys = keys_within(&parted_at_capitals(name));
        if let Some(own_length) = longest(&keys, |key| own_keys.contains(key)) {
            let rival_length = longest_rival(&keys, exercise).unwrap_or(0);
            if rival_length > own_length {
                return Claim::Rival;
            }
            return own_claim;
        }
        // Classes have such names for all sorts of reasons, so a capital alone rules no file out.
        if longest_rival(&keys_within(name), exercise).is_some() {
            return Claim::Rival;
        }
        own_claim = Claim::Folder;
    }
    Claim::Open
}

/// The length of the longest key that is another exercise's.
fn longest_rival(keys: &BTreeSet<String>, exercise: &Exercise) -> Option<usize> {
    longest(keys, |key| {
        exercise.rivals.contains(key) && *key != key_of(&exercise.id)
    })
}

fn longest(keys: &BTreeSet<String>, counts: impl Fn(&String) -> bool) -> Option<usize> {
    keys.iter().filter(|key| counts(key)).map(String::len).max()
}

pub fn key_of(name: &str) -> String {
    name_key(&name_parts(name))
}

/// All the keys by which a path could be claimed.
pub fn keys_along(path: &str) -> BTreeSet<String> {
    names_along(path)
        .flat_map(|name| keys_within(&parted_at_capitals(name)))
        .collect()
}

/// The file's stem, and then its folders from the inside out.
fn names_along(path: &str) -> impl Iterator<Item = &str> {
    let folders = folder_of(path).rsplit('/');
    [stem(without_txt(path))].into_iter().chain(folders)
}

/// The keys of every run of words in a name: `ana_hitbox2` holds `hitbox`, but `ex10` not `ex1`.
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

/// The accepted names, without any ending.
pub fn accepted_stems(exercise: &Exercise) -> impl Iterator<Item = &str> {
    let names = exercise.file_names.iter();
    // In a name such as `ex1.2`, what follows the dot is no ending.
    names.map(|name| match language_of(name, &exercise.languages) {
        Some(_) => stem(name),
        None => name,
    })
}

/// Whether it is a source in a language that the exercise takes.
pub fn is_allowed(path: &str, exercise: &Exercise) -> bool {
    let Some(language) = language_of(path, &exercise.languages) else {
        return false;
    };
    // An accepted name with no ending takes every language.
    exercise.file_names.iter().any(|name| {
        let wanted = language_of(name, &exercise.languages);
        wanted.is_none_or(|wanted| wanted == language)
    })
}

/// Whether it has an accepted name, letter for letter.
pub fn is_exact(path: &str, exercise: &Exercise) -> bool {
    let ending = lowercase_extension(path);
    accepted_stems(exercise).any(|name| file_name(path) == format!("{name}.{ending}"))
}

/// The name to ask for, with the ending of the file that was `found`, if any.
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

/// `hitbox.py` for `hitbox-1.py`: the name that a file may have had before it was uploaded again.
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
