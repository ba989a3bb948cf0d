//! Rewrites a Perl-compatible regular expression in the syntax of our patterns, which is nearly its own.

use crate::model::text::is_match;

/// What follows the `{` of a repetition. After anything else, a brace is only itself.
const REPETITION: &str = r"\A\d+(,\d*)?\}";

/// Anchors hold at each line, and a dot matches a line break. Fails on a look-around or a reference
/// back to a group, which our patterns lack.
pub fn from_pcre(pcre: &str) -> Result<String, String> {
    let mut pattern = String::from("(?ms)");
    let mut is_in_a_class = false;
    let mut rest = pcre;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '\\' => pattern += &escape(&mut rest),
            '[' if is_in_a_class && rest.starts_with(':') => {
                let (name, after) = rest.split_once(":]").unwrap_or((rest, ""));
                pattern += &format!("[{name}:]");
                rest = after;
            }
            '[' | '&' | '~' if is_in_a_class => pattern += &format!("\\{c}"),
            '[' | ']' => {
                is_in_a_class = c == '[';
                pattern.push(c);
            }
            '{' if !is_match(REPETITION, rest) => pattern += r"\{",
            _ => pattern.push(c),
        }
    }
    match regex::bytes::Regex::new(&pattern) {
        Ok(_) => Ok(pattern),
        Err(error) => {
            let message = error.to_string();
            Err(message.lines().last().unwrap_or("").replace("error: ", ""))
        }
    }
}

fn escape(rest: &mut &str) -> String {
    let Some(c) = rest.chars().next() else {
        return r"\".into();
    };
    *rest = &rest[c.len_utf8()..];
    match c {
        'Z' => r"(?:\n?\z)".into(),
        'h' => r"[ \t]".into(),
        'R' => r"(?:\r\n|\n|\r)".into(),
        // These take their braces along.
        'p' | 'P' | 'x' if rest.starts_with('{') => {
            *rest = &rest[1..];
            format!("\\{c}{{")
        }
        _ if c.is_ascii_alphanumeric() => format!("\\{c}"),
        // Ours would take `\<` for the start of a word.
        _ => regex::escape(&c.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::from_pcre;

    fn matches(pcre: &str, text: &str) -> bool {
        regex::Regex::new(&from_pcre(pcre).unwrap())
            .unwrap()
            .is_match(text)
    }

    #[test]
    fn what_is_literal_there_is_literal_here() {
        assert!(matches(r"\<b\>.\d{2}\Z", "<b>\n12\n") && !matches(r"\<b\>", "b"));
        assert!(matches(r"{a}[[&&x[:digit:]]+$", "{a}[&7"));
    }

    #[test]
    fn a_look_ahead_is_refused_by_name() {
        assert!(from_pcre("a(?!b)").unwrap_err().contains("look-around"));
    }
}
