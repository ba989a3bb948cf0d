//! Notices when only the way that a teacher's file was saved fails a program.

use super::text::same;
use crate::model::{Ignore, Tolerance};

/// Returns what `ignore` would have to list to forgive this output, if all that fails it is how an
/// editor saved the expected one: with no line break at its end, or with stray spaces.
pub fn forgiving_untidiness(
    expected: &[u8],
    actual: &[u8],
    tolerance: &Tolerance,
) -> Option<Vec<Ignore>> {
    if same(expected, actual, tolerance) {
        return None;
    }
    let flaws = flaws_of(expected);
    // Suggest the least that will do: one flaw alone, or else all of them.
    let mut choices = flaws.chunks(1).chain([flaws.as_slice()]);
    let enough = choices.find(|ignore| same(expected, actual, &tolerance.and(ignore)))?;
    Some(enough.to_vec())
}

fn flaws_of(text: &[u8]) -> Vec<Ignore> {
    let mut flaws = Vec::new();
    if !text.is_empty() && !text.ends_with(b"\n") {
        flaws.push(Ignore::FinalNewline);
    }
    let mut lines = text.split(|&byte| byte == b'\n');
    if lines.any(|line| line.ends_with(b" ") || line.ends_with(b"\t")) {
        flaws.push(Ignore::TrailingSpace);
    }
    flaws
}

#[cfg(test)]
mod tests {
    use super::forgiving_untidiness;
    use crate::model::{Ignore, Tolerance};

    #[test]
    fn only_the_teachers_own_untidiness_is_noticed() {
        let exact = Tolerance::default();
        let teachers = forgiving_untidiness(b"3", b"3\n", &exact);
        let students = forgiving_untidiness(b"3\n", b"3", &exact);
        assert_eq!(teachers, Some(vec![Ignore::FinalNewline]));
        assert_eq!(students, None);
    }
}
