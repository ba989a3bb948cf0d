//! Which exercise a file is named for, under the names that people really give it.

use super::decode::{language_of, without_txt};
use crate::model::{
    Exercise, extension, file_name, folder_of, stem,
    text::{captures, name_key, name_parts, parted_at_capitals},
};
use std::collections::BTreeSet;

/// The words of a name past this many are not looked at.
const MAX_PARTS: usize = 24;

/// How a path speaks for one exercise, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// It is named for another exercise of the pack.
    Rival,
    Open,
    /// A folder around it is named like the exercise.
    Folder,
    /// The file itself is.
    Name,
}

/// The keys of every run of words in a name: `ana_hitbox2` holds `hitbox`, but `ex10` not `ex1`.
fn keys_within(name: &str) -> BTreeSet<String> {
    let mut parts = name_parts(name);
    parts.truncate(MAX_PARTS);
    let mut keys = BTreeSet::new();
    for start in 0..parts.len() {
        keys.extend((start + 1..=parts.len()).map(|end| name_key(&parts[start..end])));
    }
    keys
}

/// The file's stem, and then its folders from the inside out.
fn names_along(path: &str) -> impl Iterator<Item = &str> {
    [stem(without_txt(path))]
        .into_iter()
        .chain(folder_of(path).rsplit('/'))
}

/// All the keys by which a path could be claimed.
pub fn keys_of(path: &str) -> BTreeSet<String> {
    names_along(path)
        .flat_map(|name| keys_within(&parted_at_capitals(name)))
        .collect()
}

pub fn key_of(name: &str) -> String {
    name_key(&name_parts(name))
}

/// The accepted names, without any ending.
pub fn accepted_stems(exercise: &Exercise) -> impl Iterator<Item = &str> {
    exercise
        .file_names
        .iter()
        .map(|name| match language_of(name, &exercise.languages) {
            Some(_) => stem(name),
            None => name,
        })
}

/// The innermost name that holds any exercise's decides, and within it the longest.
pub fn claim(path: &str, exercise: &Exercise) -> Claim {
    let own_keys: Vec<String> = accepted_stems(exercise).map(key_of).collect();
    let own_id = key_of(&exercise.id);
    for (depth, name) in names_along(path).enumerate() {
        let keys = keys_within(&parted_at_capitals(name));
        let own = keys
            .iter()
            .filter(|key| own_keys.contains(key))
            .map(String::len)
            .max();
        // Classes have such names for all sorts of reasons, so a capital alone rules no file out.
        let keys = if own.is_some() {
            keys
        } else {
            keys_within(name)
        };
        let rivals = keys
            .iter()
            .filter(|key| **key != own_id && exercise.rivals.contains(*key));
        let rival = rivals.map(String::len).max();
        if own < rival {
            return Claim::Rival;
        }
        if own.is_some() {
            return if depth == 0 {
                Claim::Name
            } else {
                Claim::Folder
            };
        }
    }
    Claim::Open
}

/// Whether it is a source in a language that the exercise takes.
pub fn is_allowed(path: &str, exercise: &Exercise) -> bool {
    let own = language_of(path, &exercise.languages);
    let mut wanted = exercise
        .file_names
        .iter()
        .map(|name| language_of(name, &exercise.languages));
    own.is_some() && wanted.any(|wanted| wanted.is_none() || wanted == own)
}

/// Whether it has an accepted name, letter for letter.
pub fn is_exact(path: &str, exercise: &Exercise) -> bool {
    accepted_stems(exercise).any(|name| file_name(path) == format!("{name}.{}", extension(path)))
}

/// The name to ask for, with the ending of the file that was found, if any.
pub fn wanted_name(exercise: &Exercise, like: Option<&str>) -> String {
    let first = exercise.file_names.first().cloned().unwrap_or_default();
    if language_of(&first, &exercise.languages).is_some() {
        return first;
    }
    let ending = like.map_or("py".into(), |path| extension(without_txt(path)));
    format!("{first}.{ending}")
}

/// `hitbox.py` for `hitbox-1.py`: the name that a file may have had before it was uploaded again.
pub fn before_renumbering(path: &str) -> Option<String> {
    let parts = captures(r"^(.*[^/])-\d{1,2}(\.[^./]+)?$", path)?;
    Some(parts[1..].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_holds_another_only_at_the_edges_of_its_words() {
        let holds = |name: &str, other: &str| keys_within(name).contains(&key_of(other));
        assert!(holds("Hitbox (1)", "hitbox") && holds("ana_hitbox2", "hitbox"));
        assert!(holds("GradePoint", "grade_point") && holds("Questão 1", "questao1"));
        assert!(!holds("ex10", "ex1") && !holds("ex1_1", "ex11") && !holds("forward", "war"));
    }
}
