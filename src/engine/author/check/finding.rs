//! The result of checking one claim about an exercise.

use crate::model::Mistake;

pub struct Finding {
    /// What should hold, in a phrase.
    pub claim: String,
    /// Each way in which the claim does not hold.
    pub faults: Vec<Mistake>,
}

impl Finding {
    pub fn new(claim: impl Into<String>, faults: Vec<Mistake>) -> Finding {
        Finding {
            claim: claim.into(),
            faults,
        }
    }

    pub fn holds(&self) -> bool {
        self.faults.is_empty()
    }
}
