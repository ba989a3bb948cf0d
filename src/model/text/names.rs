//! Matches names as people type them, whatever their case, accents or separators.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// How alike two names must be, from 0 to 1, for one to be a slip for the other.
const MIN_LIKENESS: f64 = 0.75;
/// How much of a name is compared, since the cost grows with the square of the length.
const COMPARED_CHARS: usize = 80;

/// Returns the text in lower case and without accents.
pub fn fold(text: &str) -> String {
    text.nfd()
        .filter(|&c| !is_combining_mark(c))
        .flat_map(char::to_lowercase)
        .collect()
}

/// Splits a name into its runs of letters and its runs of digits, folded: `Ex1 (Cópia)` gives `ex`,
/// `1` and `copia`.
pub fn name_parts(name: &str) -> Vec<String> {
    let letters: Vec<char> = fold(name).chars().collect();
    letters
        .chunk_by(are_of_one_run)
        .filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter)
        .collect()
}

fn are_of_one_run(a: &char, b: &char) -> bool {
    (a.is_alphabetic() && b.is_alphabetic()) || (a.is_numeric() && b.is_numeric())
}

/// Puts a space where a capital follows a small letter: `CalculaMedia` gives `Calcula Media`.
pub fn parted_at_capitals(name: &str) -> String {
    let mut parted = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && parted.ends_with(char::is_lowercase) {
            parted.push(' ');
        }
        parted.push(letter);
    }
    parted
}

/// Joins `name_parts` into a key that is equal for the spellings of one name: for `grade_point` and
/// `GradePoint`, but not for `ex1_1` and `ex11`.
pub fn name_key(parts: &[String]) -> String {
    let mut key = String::new();
    for part in parts {
        if key.ends_with(char::is_numeric) && part.starts_with(char::is_numeric) {
            key.push('_');
        }
        key += part;
    }
    key
}

/// Returns the name that `wanted` is most likely a slip for, or `None` if no name is close.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = folded_start(wanted);
    let mut best = None;
    let mut best_likeness = MIN_LIKENESS;
    for name in names {
        let likeness = strsim::jaro_winkler(&wanted, &folded_start(name));
        if likeness > MIN_LIKENESS && likeness >= best_likeness {
            best = Some(name);
            best_likeness = likeness;
        }
    }
    best
}

fn folded_start(name: &str) -> String {
    let start: String = name.chars().take(COMPARED_CHARS).collect();
    fold(&start)
}

#[cfg(test)]
mod tests {
    use super::{name_key, name_parts, nearest};

    fn key(name: &str) -> String {
        name_key(&name_parts(name))
    }

    #[test]
    fn separators_count_only_between_digits() {
        assert_eq!(key("Média_Final"), key("mediafinal"));
        assert_eq!(key("ex1.1"), key("EX 1-1"));
        assert_ne!(key("ex1_1"), key("ex11"));
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        assert_eq!(
            nearest("média", ["soma", "Media", "mediana"]),
            Some("Media")
        );
        assert_eq!(nearest("média", ["total"]), None);
    }
}
