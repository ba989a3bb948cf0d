//! Finds an exercise's reference: `reference/ID.EXT`, with the ending of any of its languages.

use crate::model::{Exercise, Mistake, Result, lowercase_extension, stem};

/// Returns the reference's path in the pack's `reference/`, and fails if there are two. `None` is
/// no mistake: an exercise that gives all its outputs needs no reference.
pub fn find_reference(exercise: &Exercise) -> Result<Option<String>> {
    let mut found = Vec::new();
    // Paths are sorted, so those that start with the id stand together.
    for (path, _) in exercise.programs.range(exercise.id.clone()..) {
        if !path.starts_with(&exercise.id) {
            break;
        }
        if is_reference(path, exercise) {
            found.push(path.clone());
        }
    }
    // Java wants a file named like its class: `BankAccount.java` for `bank-account`.
    if found.is_empty() {
        let paths = exercise.programs.keys();
        found.extend(
            paths
                .filter(|path| is_named_as_a_class(path, exercise))
                .cloned(),
        );
    }
    if let [one, other, ..] = &found[..] {
        let message = format!("reference/{one} and reference/{other} are both references");
        let mistake = Mistake::new(message).help("keep one, and make the other a sample");
        return Err(mistake.into());
    }
    Ok(found.pop())
}

fn is_reference(path: &str, exercise: &Exercise) -> bool {
    stem(path) == exercise.id && is_a_top_source(path, exercise)
}

fn is_named_as_a_class(path: &str, exercise: &Exercise) -> bool {
    path.starts_with(char::is_uppercase)
        && stem(path).eq_ignore_ascii_case(&exercise.id.replace(['-', '_'], ""))
        && is_a_top_source(path, exercise)
}

fn is_a_top_source(path: &str, exercise: &Exercise) -> bool {
    let ending = lowercase_extension(path);
    let mut languages = exercise.languages.iter();
    let is_source = languages.any(|language| language.extensions.contains(&ending));
    is_source && !path.contains('/')
}
