//! Characters that are easily taken for one another, such as a hyphen and a dash.

use crate::compare::text::same;
use crate::model::{Hint, Tolerance};

/// The look-alikes, a string for each group. The later groups pair Latin letters with Cyrillic and
/// Greek ones.
const GROUPS: [&str; 22] = [
    "♡♥❤",
    "♢♦◊",
    "♣♧",
    "♠♤",
    "-–—−‐",
    "'’‘´`",
    "\"“”",
    "º°",
    "x×",
    "0O",
    "1lI|",
    ":：",
    "µμ",
    "aа",
    "eе",
    "oоο",
    "cс",
    "pр",
    "AАΑ",
    "HНΗ",
    "MМΜ",
    "TТΤ",
];

/// Returns a hint if one character was taken for another that looks like it. Both texts have to
/// start at their first difference.
pub fn for_look_alike(expected: &str, actual: &str, tolerance: &Tolerance) -> Option<Hint> {
    let wanted = expected.chars().next()?;
    let given = actual.chars().next()?;
    if !group_of(wanted)?.contains(given) {
        return None;
    }
    // Two suits or letters may be mixed up by logic too, so the swap has to explain a whole line.
    let wanted_line = first_line_as_it_looks(expected);
    let given_line = first_line_as_it_looks(actual);
    if !same(
        wanted_line.as_bytes(),
        given_line.as_bytes(),
        &tolerance.loose(),
    ) {
        return None;
    }
    Some(Hint::LookAlike {
        expected: with_code_point(wanted),
        actual: with_code_point(given),
    })
}

fn group_of(c: char) -> Option<&'static str> {
    GROUPS.into_iter().find(|group| group.contains(c))
}

/// Returns the first line, with each look-alike replaced by the first character of its group.
fn first_line_as_it_looks(text: &str) -> String {
    let line = text.lines().next().unwrap_or("");
    line.chars()
        .map(|c| {
            group_of(c)
                .and_then(|group| group.chars().next())
                .unwrap_or(c)
        })
        .collect()
}

fn with_code_point(c: char) -> String {
    format!("{c} (U+{:04X})", u32::from(c))
}

#[cfg(test)]
mod tests {
    use super::for_look_alike;
    use crate::model::Tolerance;

    #[test]
    fn a_look_alike_is_blamed_only_if_the_rest_of_the_line_is_right() {
        let exact = Tolerance::default();
        assert!(for_look_alike("- 3\n", "– 3\n", &exact).is_some());
        assert!(for_look_alike("- 3\n", "– 4\n", &exact).is_none());
    }
}
