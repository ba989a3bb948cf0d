//! How one text of a transcript differs from the expected one.

use super::{hints, matching::unmatched, text::same};
use crate::model::{Comparison, Difference, Hint, Matching, Part};

pub struct Mismatch {
    /// Whether only spacing, letter case or accents differ.
    pub is_presentation: bool,
    pub hint: Option<Hint>,
    pub difference: Difference,
    /// The index of the call that the hint is about, if it is about one.
    pub call: Option<usize>,
}

/// Returns how the actual text differs, or `None` if it is the expected one or one of its
/// alternatives.
pub fn compare_texts(
    part: Part,
    expected: &[u8],
    actual: &[u8],
    comparison: &Comparison,
) -> Option<Mismatch> {
    let tolerance = &comparison.tolerance;
    let difference = unmatched(expected, actual, Matching::Text, tolerance)?;
    let alternatives = alternatives_to(expected, comparison);
    if alternatives
        .iter()
        .any(|other| same(other, actual, tolerance))
    {
        return None;
    }
    let presentation_hint = [expected]
        .into_iter()
        .chain(alternatives)
        .find_map(|accepted| hints::for_presentation(accepted, actual, tolerance));
    Some(Mismatch {
        call: None,
        is_presentation: presentation_hint.is_some(),
        hint: presentation_hint.or_else(|| hints::for_wrong_text(expected, actual, tolerance)),
        difference: Difference { part, ..difference },
    })
}

/// Returns the members of each group of alternatives that the expected text is in.
pub fn alternatives_to<'a>(expected: &[u8], comparison: &'a Comparison) -> Vec<&'a [u8]> {
    let mut alternatives = Vec::new();
    for group in &comparison.alternatives {
        let members = group.iter().map(String::as_bytes);
        if members
            .clone()
            .any(|member| same(member, expected, &comparison.tolerance))
        {
            alternatives.extend(members);
        }
    }
    alternatives
}

/// Returns the first difference between two versions of a file, if there is one.
pub fn changes(name: &str, old: &[u8], new: &[u8]) -> Option<Difference> {
    let mismatch = compare_texts(Part::File(name.into()), old, new, &Comparison::default())?;
    Some(mismatch.difference)
}
