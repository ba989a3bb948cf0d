//! The result of checking one claim about an exercise.

use crate::model::Mistake;

pub struct CheckedClaim {
    /// What should hold, in a phrase.
    pub text: String,
    /// Each way in which the claim does not hold.
    pub mistakes: Vec<Mistake>,
}

impl CheckedClaim {
    pub fn new(claim: impl Into<String>, mistakes: Vec<Mistake>) -> CheckedClaim {
        CheckedClaim {
            text: claim.into(),
            mistakes,
        }
    }

    pub fn holds(&self) -> bool {
        self.mistakes.is_empty()
    }
}
