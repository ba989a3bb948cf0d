//! JSON that is safe to print: a character that a terminal or a CI log would act on is written as
//! an escape, which a parser reads back as it was.

use crate::report::text::picture::picture;
use serde::Serialize;

/// Serialises a value on one line, with a line break at its end.
pub fn text(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default();
    // GitHub's runner obeys `##[` anywhere in a log.
    let json = json.replace("##[", "##\\u005b");
    if !json.contains(needs_an_escape) {
        return json + "\n";
    }
    let mut escaped = String::new();
    for c in json.chars() {
        if needs_an_escape(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped + "\n"
}

fn needs_an_escape(c: char) -> bool {
    if c.is_ascii() {
        // serde_json escapes every other control character of ASCII.
        return c == '\x7f';
    }
    let fits_one_escape = c.len_utf16() == 1;
    fits_one_escape && picture(c).is_some()
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn only_what_would_act_or_hide_is_escaped() {
        assert_eq!(text(&"é ##[ \u{202e}"), "\"é ##\\u005b \\u202e\"\n");
    }
}
