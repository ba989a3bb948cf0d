//! What of a program's output has to match the expected one.

use super::tolerance::Tolerance;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The values of `compare_by`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Matching {
    /// All of it.
    #[default]
    Text,
    /// What stands between white space.
    Tokens,
    /// The tokens, and exactly the white space between them.
    TokensAndSpaces,
    /// Its numbers, and no words.
    Numbers,
    /// Its last numbers.
    FinalNumbers,
    /// Its last words, and no punctuation.
    FinalWords,
    /// It ends with the expected text.
    Ending,
    /// It has the expected text somewhere.
    Substring,
    /// The expected text is a regular expression, which matches somewhere in it.
    Regex,
}

/// An entry of `also`: another way to pass than by the case's expected stdout.
#[derive(Clone, Debug)]
pub enum Accepted {
    Output {
        text: String,
        matching: Matching,
        tolerance: Tolerance,
    },
    /// The program ends with this code, whatever it has printed.
    ExitCode(i32),
}
