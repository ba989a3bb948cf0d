//! One program's result on one case, before it is counted into a criterion.

use crate::compare::Failed;
use crate::model::{Failure, Note, Problem, Verdict};
use std::sync::Arc;

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What went wrong. `None` only for a pass.
    pub failure: Option<Arc<Failure>>,
    /// A digest that is equal for programs that fail this case in the same way.
    pub signature: Option<u32>,
    pub note: Option<Note>,
}

impl Outcome {
    pub const PASS: Outcome = Outcome {
        verdict: Verdict::Pass,
        failure: None,
        signature: None,
        note: None,
    };

    pub fn problem(&self) -> Option<&Problem> {
        Some(&self.failure.as_ref()?.problem)
    }
}

impl From<Failed> for Outcome {
    fn from(failed: Failed) -> Outcome {
        Outcome {
            verdict: failed.verdict,
            failure: Some(failed.failure.into()),
            signature: None,
            note: None,
        }
    }
}
