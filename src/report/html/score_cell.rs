//! A table's cell that holds a score.

use crate::model::Points;
use crate::report::text::{
    table::{self, Sign},
    tone::Tone,
};
use serde::Serialize;

/// The key of a cell that was not graded, which sorts before every score.
const KEY_OF_NO_SCORE: &str = "-1";

#[derive(PartialEq, Serialize)]
pub struct ScoreCell {
    text: String,
    tone: Tone,
    /// The number that the page's script sorts it by.
    key: String,
}

impl ScoreCell {
    /// Returns a cell such as `~ 3.0/4.0`.
    pub fn with_max(score: Option<Points>, max: Points) -> ScoreCell {
        ScoreCell {
            text: table::points(score, max),
            ..ScoreCell::short(score, max)
        }
    }

    /// Returns a cell such as `~ 3.0`, for a column whose heading has the maximum.
    pub fn short(score: Option<Points>, max: Points) -> ScoreCell {
        let Sign { symbol, tone } = Sign::of(score, max);
        let number = score.map(|score| score.to_string());
        ScoreCell {
            text: format!("{symbol} {}", number.as_deref().unwrap_or("")),
            tone,
            key: number.unwrap_or(KEY_OF_NO_SCORE.into()),
        }
    }
}
