//! The differences between two outputs that do not count.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The differences that a comparison forgives. The default forgives nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    pub ignore: Vec<Ignore>,
    /// Numbers within this distance are equal.
    pub absolute: Option<f64>,
    /// Numbers within this fraction of the expected one are equal.
    pub relative: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Ignore {
    FinalNewline,
    /// Any number of line breaks at the very end.
    FinalBlankLines,
    BlankLines,
    TrailingSpace,
    Spacing,
    Whitespace,
    LineEndings,
    CarriageReturns,
    Case,
    /// Only the capitals from A to Z.
    AsciiCase,
    Accents,
    /// In a call's result, `'12'` is `12`.
    QuotedNumbers,
}

impl Tolerance {
    pub fn ignores(&self, difference: Ignore) -> bool {
        self.ignore.contains(&difference)
    }

    /// Whether numbers are compared by value, and not digit by digit.
    pub fn allows_error(&self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }

    /// Returns a copy that also forgives the differences in `more`.
    pub fn and(&self, more: &[Ignore]) -> Tolerance {
        let mut wider = self.clone();
        wider.ignore.extend(more);
        wider
    }

    /// Returns a copy that also forgives white space, letter case and accents: all that a
    /// `presentation` verdict is about.
    pub fn loose(&self) -> Tolerance {
        self.and(&[Ignore::Whitespace, Ignore::Case, Ignore::Accents])
    }
}
