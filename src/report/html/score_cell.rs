//! A score as a page shows it, with its sign and its tone.

use crate::model::{CriterionReport, Points, SubmissionReport};
use crate::report::{
    text::{table::Sign, tone::Tone},
    words::Words,
};
use serde::Serialize;

/// The key of a cell that has no score, which sorts before every other.
const KEY_OF_NO_SCORE: f64 = -1.0;

#[derive(Serialize)]
pub struct ScoreCell {
    /// Such as `~ 3.0`.
    text: String,
    max: String,
    tone: Tone,
    /// The number that the page's script sorts it by.
    key: f64,
}

impl ScoreCell {
    pub fn of_criterion(words: Words, criterion: &CriterionReport) -> ScoreCell {
        let sign = Sign::of_criterion(criterion);
        ScoreCell::new(words, sign, criterion.score, criterion.max)
    }

    pub fn of_total(words: Words, submission: &SubmissionReport) -> ScoreCell {
        let sign = Sign::of_submission(submission);
        if submission.score.is_some() || submission.is_ungraded() {
            return ScoreCell::new(words, sign, submission.score, submission.max);
        }
        let mut so_far = ScoreCell::new(words, sign, submission.points_so_far(), submission.max);
        so_far.text.push('+');
        so_far
    }

    pub fn new(words: Words, sign: Sign, score: Option<Points>, max: Points) -> ScoreCell {
        let number = score.map_or("–".into(), |score| words.points(score));
        ScoreCell {
            text: format!("{} {number}", sign.symbol),
            max: words.points(max),
            tone: sign.tone,
            key: score.map_or(KEY_OF_NO_SCORE, Points::float),
        }
    }
}
