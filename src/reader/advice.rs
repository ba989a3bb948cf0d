//! Words the errors of the TOML parser and of serde for a teacher, and guesses what was meant.

use crate::model::{Mistake, text::nearest};
use toml::de::{DeValue, Error as TomlError};

/// serde's jargon, each with the words that replace it.
const PLAINER_WORDS: [(&str, &str); 4] = [
    ("variant", "choice"),
    ("u64", "a whole number"),
    ("usize", "a whole number"),
    ("i32", "a whole number"),
];

/// Suggests the nearest of `names`, or else lists them all. Returns `None` if `names` is empty.
pub fn did_you_mean<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let names: Vec<&str> = names.into_iter().collect();
    if let Some(name) = nearest(wanted, names.iter().copied()) {
        return Some(format!("did you mean `{name}`?"));
    }
    let listed = names.join(", ");
    if listed.is_empty() {
        return None;
    }
    Some(format!("the choices are: {listed}"))
}

/// Makes the mistake of writing `wanted`, which is none of `names`, with a suggestion as its help.
pub fn unknown_name<'a>(
    message: String,
    wanted: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Mistake {
    let mut mistake = Mistake::new(message);
    mistake.help = did_you_mean(wanted, names);
    mistake
}

/// Makes the mistake for a line that is not valid TOML.
pub fn syntax_mistake(error: &TomlError, line: &str) -> Mistake {
    let mut mistake = Mistake::new(error.message());
    mistake.help = syntax_help(line).map(String::from);
    mistake
}

/// Gives advice on the usual causes of a syntax error: a word processor's quotes, a decimal comma,
/// and a pattern in double quotes.
fn syntax_help(line: &str) -> Option<&'static str> {
    let (_, value) = line.split_once('=')?;
    let value = value.trim();
    if value.contains(['“', '”', '‘', '’']) {
        return Some("use straight quotes: \"...\"");
    }
    if value.starts_with(|c: char| c.is_ascii_digit()) && value.contains(',') {
        return Some("write decimals with a point, such as 1.5");
    }
    if value.contains('\\') {
        return Some("put text with backslashes in single quotes: '\\d+'");
    }
    None
}

/// Makes the mistake for a value that is valid TOML, but not what its key takes.
pub fn value_mistake(error: &TomlError, value: &DeValue) -> Mistake {
    let mut message = error.message().to_string();
    for (jargon, plain) in PLAINER_WORDS {
        message = message.replace(jargon, plain);
    }
    let mut mistake = Mistake::new(message.replace("f64", "a number"));
    mistake.help = value_help(&message, value);
    mistake
}

fn value_help(message: &str, value: &DeValue) -> Option<String> {
    // As in "unknown choice `al`, expected `share` or `all`".
    let mut quoted_names = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown")
        && let Some(written) = quoted_names.next()
    {
        return did_you_mean(written, quoted_names);
    }
    // TOML reads `fixtures.a.txt = ""` as a table `a` with a key `txt`.
    if message.ends_with("map, expected a string") {
        return Some("a name with a dot needs quotes, as in fixtures.\"a.txt\"".into());
    }
    if message.ends_with("expected a string") {
        return Some("put the text in quotes".into());
    }
    if value.is_str() {
        return Some("numbers, true and false take no quotes".into());
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{did_you_mean, syntax_help};

    #[test]
    fn with_no_close_name_all_are_listed() {
        let names = ["share", "all"];
        assert_eq!(
            did_you_mean("shar", names).unwrap(),
            "did you mean `share`?"
        );
        assert_eq!(
            did_you_mean("x", names).unwrap(),
            "the choices are: share, all"
        );
        assert_eq!(did_you_mean("x", []), None);
    }

    #[test]
    fn a_comma_is_taken_for_a_decimal_only_in_a_number() {
        assert!(syntax_help("points = 1,5").unwrap().contains("decimals"));
        assert_eq!(syntax_help("args = [1, 5"), None);
    }
}
