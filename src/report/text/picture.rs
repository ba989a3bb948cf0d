//! What is drawn in place of a character that would act, hide, or pass for a plain space.

use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

/// Returns what to draw in place of `c`, such as `→` for a tab, or `None` if it can be shown as
/// itself.
pub fn picture(c: char) -> Option<String> {
    match c {
        '\t' => Some("→".into()),
        '\r' => Some("␍".into()),
        '\n' => Some("⏎".into()),
        ' ' => None,
        _ if c.is_ascii_control() => Some(format!("\\x{:02x}", u32::from(c))),
        _ if is_invisible(c) => Some(code_point(c)),
        _ => None,
    }
}

fn is_invisible(c: char) -> bool {
    // An accent has no width of its own, but shows on its letter.
    let has_no_width = c.width() == Some(0) && !is_combining_mark(c);
    let is_forbidden_in_xml = matches!(c, '\u{fffe}' | '\u{ffff}');
    c.is_control() || c.is_whitespace() || has_no_width || is_forbidden_in_xml
}

/// Names a character by its code point: `<U+00A0>`.
pub fn code_point(c: char) -> String {
    format!("<U+{:04X}>", u32::from(c))
}
